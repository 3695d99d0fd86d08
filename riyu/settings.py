INSTALLED_APPS = ["annotate", "models_app"]
