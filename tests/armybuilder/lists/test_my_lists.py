from armybuilder.lists.files import read_content


def test_my_lists_shows_this_browsers_lists_only(start, client, stranger):
    start(name="Mine").add("Chaos Lord")
    start(name="Theirs", browser=stranger)
    page = client.get("/lists/").content.decode()
    assert "Mine" in page
    assert "60<span" in page
    assert "Theirs" not in page


def test_a_deleted_list_comes_back_whole(tab, client):
    tab.add("Chaos Lord")
    client.post(f"{tab.url}delete/")
    assert client.get(tab.url).status_code == 404
    client.post(f"{tab.url}restore/")
    assert "Chaos Lord" in client.get(tab.url).content.decode()


def test_a_download_loads_back_as_the_same_list(start, client):
    tab = start(name='Kor"gath\r\n/../ Ünd')
    tab.choose(tab.add("Chaos Space Marines"), "Aspiring Champion")
    response = client.get(f"{tab.url}download/")
    assert response["Content-Disposition"] == 'attachment; filename="kor-gath-und.json"'
    assert read_content(response.content).army == tab.saved.army
