FROM python:3.13-slim
# For copying backups off the machine.
RUN apt-get update && apt-get install -y --no-install-recommends rclone && rm -rf /var/lib/apt/lists/*
WORKDIR /source
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt
COPY . .
RUN pip install --no-cache-dir --no-deps . && useradd --create-home queens \
    && install -d -o queens /data
USER queens
WORKDIR /home/queens
ENV SQ_DATA_DIR=/data NUMBA_CACHE_DIR=/home/queens/numba
# Otherwise links would hold the container's own address, which no browser can reach.
ENV SQ_BASE_URL=http://127.0.0.1:8000
RUN python -m games.bots.hard
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["sleepingqueens"]
CMD ["serve", "--host", "0.0.0.0"]
