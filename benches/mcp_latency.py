"""The time that `agent-help mcp` adds to a call: python3 benches/mcp_latency.py AGENT_HELP PROGRAM [ARGS]

ARGS must be a line that reads. The three ways to run it take turns, so that load falls on all alike.
"""

import itertools
import json
import statistics
import subprocess
import sys
import time

ROUNDS = 500
agent_help, program, *args = sys.argv[1:]
server = subprocess.Popen([agent_help, "mcp", "--", program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
ids = itertools.count()


def send(**message):
    print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)


def ask(method, **params):
    send(id=next(ids), method=method, params=params)
    return json.loads(server.stdout.readline())["result"]


def through(tool):
    return ask("tools/call", name=tool, arguments={"args": args})["content"][0]["text"]


def directly():
    return subprocess.run([program, "--agent-out", *args], capture_output=True, text=True, check=True).stdout


ask("initialize", protocolVersion="2025-11-25", capabilities={}, clientInfo={"name": "latency", "version": "1"})
send(method="notifications/initialized")
ways = {"direct": directly, "run": lambda: through("run"), "read": lambda: through("read")}
times = {name: [] for name in ways}
expected = directly()
for _ in range(ROUNDS):
    for name, way in ways.items():
        start = time.perf_counter()
        reply = way()
        times[name].append((time.perf_counter() - start) * 1000)
        assert reply == expected, reply
server.communicate()

# On a busy machine, the median is mostly the wait for a core, and the fastest call is the better guide.
for label, pick in [("median", statistics.median), ("fastest", min)]:
    direct = pick(times["direct"])
    for name, taken in times.items():
        took = pick(taken)
        print(f"{name:6}  {label:7} {took:6.2f} ms  added {took - direct:6.2f} ms  ratio {took / direct:.2f}")
