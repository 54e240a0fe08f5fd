from armybuilder.lists.sources import routes
from armybuilder.play import views

urlpatterns = routes("play/", views.play)
