import re


def test_an_action_of_the_table_is_not_offered_as_a_characters(table):
    found = table.keeper.page(f"/campaigns/{table.id}/palette/?q=group san")
    assert re.findall('hx-get="(.*?)"', found) == [f"/campaigns/{table.id}/actions/group-san-check/"]


def test_hits_follow_the_choices_and_a_users_text_stays_text(table):
    entry = table.run("write-entry", title="<b>Spot</b>", text="A <script>spot</script>.")["result"]["entry"]
    found = table.keeper.page(f"/campaigns/{table.id}/palette/?q=spot")
    assert found.index("Father Michael · Spot Hidden") < found.index(f'href="/journal/{entry}/"')
    assert "&lt;b&gt;<mark>Spot</mark>&lt;/b&gt;" in found
    assert "A &lt;script&gt;<mark>spot</mark>&lt;/script&gt;." in found


def test_a_character_is_listed_once(table):
    assert table.keeper.page(f"/campaigns/{table.id}/palette/?q=cand").count(f'href="/characters/{table.friend}/"') == 1
