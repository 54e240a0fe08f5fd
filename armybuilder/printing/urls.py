from armybuilder.lists.sources import routes
from armybuilder.printing import views

urlpatterns = routes("print/", views.print_sheet)
