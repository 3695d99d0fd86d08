"""What every endpoint builds on."""

from collections.abc import Callable
from typing import Any

from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.response import Response

from annotate.members import admin_of, member_of
from annotate.models import Membership
from annotate.tasks.base.registry import all_tasks

# What always fits a 64-bit column.
LARGEST_KEY = 10**18


class Shape(serializers.Serializer):
    """Describes what is sent or answered, and saves nothing."""


class ExtendedShape(Shape):
    # The attributes of `tasks.base.api.Api` under which tasks list their fields for this shape.
    task_fields: tuple[str, ...] = ()

    def get_fields(self) -> dict[str, serializers.Field]:
        fields = super().get_fields()
        for task in all_tasks():
            for name in self.task_fields:
                fields |= getattr(task.api, name)().get_fields()
        return fields


class SentLabel(serializers.ChoiceField):
    def __init__(self) -> None:
        tasks = [task for task in all_tasks() if task.answers.is_label_sent]
        super().__init__([value for task in tasks for value in task.labels.values], required=False)


class Key(serializers.IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=0, max_value=LARGEST_KEY, **options)


class Spans(serializers.ListField):
    child = serializers.ListField(child=Key(), min_length=2, max_length=2)

    def __init__(self, **options: Any) -> None:
        options.setdefault("help_text", "Each is a start and an end, in code points.")
        super().__init__(**options)


class Endpoint(GenericAPIView):
    @property
    def member(self) -> Membership:
        return member_of(self.request, self.kwargs["project_id"])

    @property
    def admin(self) -> Membership:
        return admin_of(self.request, self.kwargs["project_id"])

    def sent(self, shape: type[serializers.Serializer], **options: Any) -> dict[str, Any]:
        return _valid(shape(data=self.request.data, **options))

    def filters(self, shape: type[Shape]) -> dict[str, Any]:
        return _valid(shape(data=self.request.query_params))

    def page(
        self,
        shape: type[serializers.Serializer],
        rows: Any,
        describe: Callable[[list[Any]], list[Any]] = list,
    ) -> Response:
        found = describe(list(self.paginate_queryset(rows) or ()))
        return self.get_paginated_response(shape(found, many=True).data)


def _valid(serializer: serializers.Serializer) -> dict[str, Any]:
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)
