from armybuilder.battle_plan import views
from armybuilder.battle_plan.damage.views import damage
from armybuilder.lists.sources import routes

urlpatterns = routes("plan/", "plan", views.plan) + routes("damage/", "damage", damage)
