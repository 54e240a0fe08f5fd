from graphlib import TopologicalSorter

import grimp


def test_no_files_import_each_other_in_a_circle():
    graph = grimp.build_graph(
        "armybuilder", "rules", exclude_type_checking_imports=True, cache_dir=None
    )
    imports = {
        name: graph.find_modules_directly_imported_by(name) - {name} for name in graph.modules
    }
    # A circle raises CycleError, which names its files.
    assert "rules.evaluation.evaluator" in TopologicalSorter(imports).static_order()
