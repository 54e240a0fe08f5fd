from armybuilder.battle_plan import views
from armybuilder.lists.sources import routes

urlpatterns = routes("plan/", "plan", views.plan)
