from armybuilder.lists.sources import routes
from armybuilder.play.record import record
from armybuilder.play.views import play

urlpatterns = routes("play/", "play", play) + routes("record/", "record", record)
