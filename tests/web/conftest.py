import pytest
from jinja2 import FileSystemBytecodeCache

from kiosk.web.app import create_app
from tests.web.support import Phone, site_beside


@pytest.fixture
def machine(make_machine):
    return make_machine(settings='play.names = "approve"')


@pytest.fixture
def site(machine):
    with site_beside(machine, on_pi=True) as opened:
        opened.tick()
        yield opened


@pytest.fixture(scope="session")
def compiled_templates(tmp_path_factory):
    return FileSystemBytecodeCache(tmp_path_factory.mktemp("templates"))


@pytest.fixture
def app(site, compiled_templates):
    made = create_app(site, "en")
    made.jinja_env.bytecode_cache = compiled_templates
    return made


@pytest.fixture
def phone(app, site):
    return Phone(app, site)
