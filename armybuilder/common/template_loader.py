import re
from typing import Any

from django.template.base import Template, TextNode
from django.template.loaders import cached


class CompactLoader(cached.Loader):
    """Templates are wrapped and indented for their readers. A page gets a space instead."""

    def get_template(self, template_name: str, skip: Any = None) -> Template:
        is_new = self.cache_key(template_name, skip) not in self.get_template_cache
        template = super().get_template(template_name, skip)
        if is_new and template_name.endswith(".html"):
            for node in template.nodelist.get_nodes_by_type(TextNode):
                assert isinstance(node, TextNode)
                node.s = re.sub(r"\s*\n +", " ", node.s)
        return template
