from sleepingqueens.runtime import hooks as runtime

from . import cookies, keys, sessions

runtime.read_site_keys.add(keys.adopt_shared_secret_key)
runtime.read_site_keys.add(cookies.adopt_cookie_name)
runtime.are_signed_in.add(sessions.are_still_there)
