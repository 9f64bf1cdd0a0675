"""pytest-lsp plays real editors' capabilities, parses each message by the protocol's schema, and warns of
whatever an editor did not ask for."""

import pytest
import pytest_asyncio
from lsprotocol import types
from pytest_lsp import ClientServerConfig, client_capabilities

from support import environment
from support.editor import TRAINING

pytestmark = [pytest.mark.asyncio, pytest.mark.filterwarnings("error::pytest_lsp.LspSpecificationWarning")]

EPOCH = types.Range(types.Position(10, 21), types.Position(10, 26))


@pytest_asyncio.fixture(params=["visual-studio-code", "neovim@v0.7.0", "neovim@v0.11.0", "emacs"])
async def client(request, binary, project):
    client = await ClientServerConfig([str(binary), "server"], server_env=environment()).start()
    client.feature(types.CLIENT_REGISTER_CAPABILITY)(lambda params: None)
    params = types.InitializeParams(client_capabilities(request.param), root_uri=project.root.as_uri())
    client.pulls = (await client.initialize_session(params)).capabilities.diagnostic_provider is not None
    yield client
    await client.shutdown_session()
    await client.stop()
    assert client.error is None


async def diagnostics(client, document):
    if client.pulls:
        return list(
            (await client.text_document_diagnostic_async(types.DocumentDiagnosticParams(document))).items
        )
    await client.text_document_hover_async(types.HoverParams(document, EPOCH.start))
    return list(client.diagnostics[document.uri])


async def test_a_finding_is_shown_explained_and_fixed(client, project):
    uri = (project.root / "main.py").as_uri()
    document = types.TextDocumentIdentifier(uri)
    client.text_document_did_open(
        types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, "python", 1, TRAINING))
    )
    [diagnostic] = await diagnostics(client, document)
    assert (diagnostic.code, diagnostic.range) == ("RT101", EPOCH)

    hover = await client.text_document_hover_async(types.HoverParams(document, EPOCH.start))
    assert diagnostic.message in hover.contents.value

    context = types.CodeActionContext([diagnostic])
    fix, *_ = await client.text_document_code_action_async(types.CodeActionParams(document, EPOCH, context))
    edits = fix.edit.document_changes[0].edits if fix.edit.document_changes else fix.edit.changes[uri]
    changes = [types.TextDocumentContentChangePartial(edit.range, edit.new_text) for edit in reversed(edits)]
    edited = types.VersionedTextDocumentIdentifier(version=2, uri=uri)
    client.text_document_did_change(types.DidChangeTextDocumentParams(edited, changes))
    assert await diagnostics(client, document) == []
