"""Prometheus metrics, at /metrics when asked for. No label names a table or a person."""

import time
from collections.abc import Iterator

from fastapi import FastAPI, Request, Response
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Histogram,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from starlette import types

from sobretaula.parlour.context import Parlour


def add_metrics(app: FastAPI, parlour: Parlour) -> None:
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    registry.register(_Gauges(parlour))
    labels = ("route", "status")
    seconds = Histogram("sobretaula_request_seconds", "Time to answer", labels, registry=registry)
    app.add_middleware(_Timed, seconds)

    async def metrics(_: Request) -> Response:
        return Response(generate_latest(registry), media_type=CONTENT_TYPE_LATEST)

    app.add_route("/metrics", metrics, include_in_schema=False)


class _Gauges(Collector):
    def __init__(self, parlour: Parlour) -> None:
        self._parlour = parlour

    def collect(self) -> Iterator[Metric]:
        tables, engines = self._parlour.tables, self._parlour.thinker
        rooms = (room for store in self._parlour.stores for room in store.rooms.values())
        sockets = sum(len(room.followers) for room in rooms)
        yield GaugeMetricFamily("sobretaula_tables", "Tables in memory", len(tables.rooms))
        yield GaugeMetricFamily("sobretaula_sockets", "Open sockets", sockets)
        yield GaugeMetricFamily("sobretaula_bots_waiting", "Thinking or queued", engines.waiting)
        yield CounterMetricFamily("sobretaula_thoughts", "Decisions of bots", engines.thoughts)
        yield CounterMetricFamily("sobretaula_thinking_seconds", "Their time", engines.seconds)


class _Timed:
    def __init__(self, app: types.ASGIApp, seconds: Histogram) -> None:
        self._app = app
        self._seconds = seconds

    async def __call__(self, scope: types.Scope, receive: types.Receive, send: types.Send) -> None:
        began = time.perf_counter()

        async def timing(message: types.Message) -> None:
            if message["type"] == "http.response.start":
                route = getattr(scope.get("route"), "path", "other")
                self._seconds.labels(route, message["status"]).observe(time.perf_counter() - began)
            await send(message)

        await self._app(scope, receive, timing)
