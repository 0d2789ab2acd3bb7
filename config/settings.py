SECRET_KEY = "x"
INSTALLED_APPS = ["games"]
