import os

collect_ignore = [] if "PACKAGE" in os.environ else ["plugin"]
