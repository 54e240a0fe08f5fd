from armybuilder.lists.sources import routes
from armybuilder.printing import views

urlpatterns = routes("print/", "print", views.print_sheet)
