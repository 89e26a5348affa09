import pytest

from tests.store_contract import StoreContract
from tests.worker.stored import page_and_store


@pytest.fixture
async def store(pocket_site):
    async with page_and_store(pocket_site) as (_, store):
        yield store


class TestIndexedDb(StoreContract):
    pass
