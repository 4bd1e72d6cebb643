//! The protocol and the server's life. All that is asynchronous is here.

use std::sync::Arc;
use std::time::Duration;

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ClientJsonRpcMessage, ContentBlock, Implementation,
    ListToolsResult, PaginatedRequestParams, ServerCapabilities, ServerConfig, ServerJsonRpcMessage,
};
use rmcp::service::{RequestContext, ServerInitializeError};
use rmcp::transport::Transport;
use rmcp::transport::async_rw::AsyncRwTransport;
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use tokio::io::{Stdin, Stdout};
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;

use super::Served;
use super::answer::Answer;
use super::tools::{self, Tool};
use crate::trouble::Trouble;

/// How many calls run at once. Further ones wait their turn.
const MOST_CALLS: u32 = 8;
/// How long a call may still take when the client's last message has come.
const LAST_CALL: Duration = Duration::from_millis(500);

/// Serves until the client leaves or a signal comes, and returns when every call has ended.
pub(super) fn serve(served: Served) -> Result<(), Trouble> {
    let closing = CancellationToken::new();
    let on_signal = closing.clone();
    served.runner.on_signal(move || on_signal.cancel()).map_err(failed)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build().map_err(failed)?;
    let result = runtime.block_on(serve_until(served, closing));
    // A read of stdin cannot be interrupted, so the runtime's threads are not awaited.
    runtime.shutdown_background();
    result
}

async fn serve_until(served: Served, closing: CancellationToken) -> Result<(), Trouble> {
    let turns = Arc::new(Semaphore::new(MOST_CALLS as usize));
    let server = Server { served: Arc::new(served), turns: Arc::clone(&turns) };
    let pipes = AsyncRwTransport::new(tokio::io::stdin(), tokio::io::stdout());
    let result = match server.serve_with_ct(Stdio { pipes, closing: closing.clone() }, closing.clone()).await {
        Ok(running) => running.waiting().await.map(drop).map_err(failed),
        // Leaving before the first request is as good a way to leave as any.
        Err(ServerInitializeError::ConnectionClosed(_) | ServerInitializeError::Cancelled) => Ok(()),
        Err(error) => Err(failed(error)),
    };
    closing.cancel();
    // A call gives its turn back only when its process group has ended.
    let _all_turns = turns.acquire_many(MOST_CALLS).await;
    result
}

fn failed(cause: impl std::fmt::Display) -> Trouble {
    Trouble::new("cannot_serve", format!("cannot serve: {cause}"), "start this command from an MCP client")
}

struct Server {
    served: Arc<Served>,
    turns: Arc<Semaphore>,
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        let program = &self.served.program;
        let version = program.catalog.cli_version.as_deref().unwrap_or("unknown");
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new(program.name(), version))
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(tools::list(&self.served)))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let Some(tool) = Tool::offered(&self.served).find(|tool| tool.name() == request.name) else {
            return Err(ErrorData::invalid_params(format!("Unknown tool: {}", request.name), None));
        };
        let turn = Arc::clone(&self.turns).acquire_owned().await.map_err(internal)?;
        let served = Arc::clone(&self.served);
        let call = move || {
            let _turn = turn;
            served.call(tool, request.arguments.unwrap_or_default(), &|| context.ct.is_cancelled())
        };
        let Answer { texts, is_error } = tokio::task::spawn_blocking(call).await.map_err(internal)?;
        let content = texts.into_iter().map(ContentBlock::text).collect();
        Ok(if is_error { CallToolResult::error(content) } else { CallToolResult::success(content) }.into())
    }
}

fn internal(cause: impl std::fmt::Display) -> ErrorData {
    ErrorData::internal_error(cause.to_string(), None)
}

/// Standard input and output. `rmcp` lets calls go on after the input has ended, and this cancels them.
struct Stdio {
    pipes: AsyncRwTransport<RoleServer, Stdin, Stdout>,
    closing: CancellationToken,
}

impl Transport<RoleServer> for Stdio {
    type Error = std::io::Error;

    fn send(&mut self, item: ServerJsonRpcMessage) -> impl Future<Output = std::io::Result<()>> + Send + 'static {
        self.pipes.send(item)
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        let message = self.pipes.receive().await;
        if message.is_none() {
            let closing = self.closing.clone();
            tokio::spawn(async move {
                tokio::time::sleep(LAST_CALL).await;
                closing.cancel();
            });
        }
        message
    }

    async fn close(&mut self) -> std::io::Result<()> {
        self.pipes.close().await
    }
}
