"""The API of one table."""

from ninja import Router

from . import hosting, reading, seating

router = Router()
for _part in (reading, seating, hosting):
    router.add_router("", _part.router)
