from tests.programs.warm_python import real_starts, warm_python  # noqa: F401
