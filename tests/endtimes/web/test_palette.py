import re


def test_an_action_of_the_table_is_not_offered_as_a_characters(table):
    found = table.keeper.page(f"/campaigns/{table.id}/palette/?q=group san")
    assert re.findall('hx-get="(.*?)"', found) == [f"/campaigns/{table.id}/actions/group-san-check/"]
