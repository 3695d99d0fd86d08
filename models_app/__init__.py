from models_app.openmp import keep_runtimes_apart

keep_runtimes_apart()
