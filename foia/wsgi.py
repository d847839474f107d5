import os

from django.core.wsgi import get_wsgi_application
from django.db.backends.signals import connection_created

from foia.pooling import notice_pooler

connection_created.connect(notice_pooler)
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "foia.settings")
application = get_wsgi_application()
