from tests.helpers import client_of


def test_a_third_download_waits_until_one_of_two_has_ended(ada):
    def download():
        return client_of(ada).get("/export/results.csv")

    first, second, third = download(), download(), download()
    assert [response.status_code for response in (first, second, third)] == [200, 200, 429]
    first.getvalue()
    fourth = download()
    second.getvalue()
    assert fourth.status_code == 200 and fourth.getvalue()
