"""Training and export, which need the `train` extra. See `docs/models.md`."""

import os

# Read by Ultralytics when it is imported: it must neither go online nor install anything.
os.environ["YOLO_OFFLINE"] = "1"
os.environ["YOLO_AUTOINSTALL"] = "False"
