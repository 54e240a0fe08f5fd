import gc
import os
import sys
from importlib import import_module

from django.conf import settings
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "armybuilder.settings")

application = get_wsgi_application()

# Django would leave the views for the first player to wait on.
import_module(settings.ROOT_URLCONF)

# Opening a large game makes many objects that stay. At the default pace, the collector spent a
# quarter of that request looking through them.
gc.freeze()
gc.set_threshold(50_000)
# After each query, a quick request waits this long for a slow one to let go. The default is 5 ms.
sys.setswitchinterval(0.001)
