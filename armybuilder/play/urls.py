from armybuilder.lists.sources import routes
from armybuilder.play import views

urlpatterns = routes("play/", "play", views.play)
