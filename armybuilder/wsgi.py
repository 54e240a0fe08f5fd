import gc
import os
import sys
from pathlib import Path

from django.core.wsgi import get_wsgi_application
from django.template import Engine
from django.template.loader import get_template
from django.urls import reverse

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "armybuilder.settings")

application = get_wsgi_application()

# Django would leave the views and the builder's templates for the first player to wait on.
reverse("home")
for _folder in ("builder", "common", "presenters"):
    for _file in Path(Engine.get_default().dirs[0], _folder).glob("*.html"):
        get_template(f"{_folder}/{_file.name}")

# Opening a large game makes many objects that stay. At the default pace, the collector spent a
# quarter of that request looking through them.
gc.freeze()
gc.set_threshold(50_000)
# After each query, a quick request waits this long for a slow one to let go. The default is 5 ms.
sys.setswitchinterval(0.001)
