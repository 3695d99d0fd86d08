"""Every named route, so that a test over all of them cannot forget a new one."""

from django.urls import URLResolver, get_resolver, reverse

from annotate import urls


def walk(patterns):
    for one in patterns:
        yield from walk(one.url_patterns) if isinstance(one, URLResolver) else [one]


# From the root, so that a route that is added anywhere, even with no name, is among them.
EVERY_ROUTE = list(walk(get_resolver().url_patterns))
IN_A_PROJECT = {route.name: route for route in urls.in_a_project}
CAUSAL_ONLY = {
    *("new_run", "causes", "causes_csv", "causes_jsonl", "trial", "question", "link_pairs"),
    *("links_csv", "links_graphml"),
}


def paths(name: str, project_id: int, **keys: list[int]) -> list[str]:
    """The route's path for each of the keys that its parameter, if it has one, can take."""
    for parameter in IN_A_PROJECT[name].pattern.converters:
        return [reverse(name, args=[project_id, key]) for key in keys.get(parameter, [])]
    return [reverse(name, args=[project_id])]
