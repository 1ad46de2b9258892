import pytest
from jinja2 import FileSystemBytecodeCache

from kiosk.cli.serve import open_site
from kiosk.framework.terminal import Call
from kiosk.web.addresses import Addresses
from kiosk.web.app import create_app
from tests.web.support import Phone


@pytest.fixture
def machine(make_machine):
    return make_machine(settings='play.names = "approve"')


@pytest.fixture
def site(machine):
    """Beside the `machine`, and on its clock."""
    call = Call(machine.config, machine.data_dir, "en")
    with open_site(call, Addresses("127.0.0.1", 8080), on_pi=True, clock=lambda: machine.ctx.now) as opened:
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
