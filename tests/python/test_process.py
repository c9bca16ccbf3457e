"""What the package does to the process that imports it."""

import os
import signal
import subprocess
import sys
import textwrap
import time
from pathlib import Path

import onnx
import pytest


def start_script(source):
    return subprocess.Popen(
        [sys.executable, "-c", textwrap.dedent(source)], stdout=subprocess.PIPE, text=True, start_new_session=True
    )


def list_session_processes(session):
    statuses = (path.read_text() for path in Path("/proc").glob("[0-9]*/stat") if path.exists())
    return [status for status in statuses if int(status.rpartition(")")[2].split()[3]) == session]


@pytest.mark.parametrize("imports", ["lapidary, onnx", "onnx, lapidary"])
def test_process_state_is_unchanged(classifier, imports):
    script = start_script(f"""
        import locale, re, numpy
        def read_state():
            return locale.setlocale(locale.LC_ALL), re.findall("Sig(?:Ign|Cgt).*", open("/proc/self/status").read())
        import threading; threading.Thread(target=int).start()  # glibc installs a handler for the first thread
        state = read_state()
        import {imports}
        onnx.checker.check_model(lapidary.load("in.onnx").opset(13).to_proto())
        assert read_state() == state
    """)
    assert script.wait() == 0
    assert not list_session_processes(script.pid)


def test_import_needs_no_other_package():
    assert start_script("import sys, lapidary; assert not {'numpy', 'onnx'} & set(sys.modules)").wait() == 0


def test_forked_child_has_its_own_worker(classifier):
    script = start_script("""
        import lapidary, multiprocessing
        def count_nodes(opset):
            return lapidary.load("in.onnx").opset(opset).node_count
        count_nodes(13)
        with multiprocessing.get_context("fork").Pool(2) as pool:
            assert pool.map(count_nodes, range(11, 17)) == [2] * 6
    """)
    assert script.wait() == 0


def test_interrupt_cancels_run_while_other_threads_continue(make_proto):
    graph = """g (float x) => (float y) <int64 count = {4000000000000}> { y = Loop(count, "", x) <body =
        b (int64 i, bool c, float v) => (bool d, float w) { d = Identity(c) w = Neg(v) }> }"""
    onnx.save(make_proto(graph), "endless.onnx")
    script = start_script("""
        import lapidary, threading
        threading.Timer(0.5, print, ["running"], {"flush": True}).start()
        try:
            lapidary.load("endless.onnx").run({"x": 1.0})
        except KeyboardInterrupt:
            print("interrupted")
    """)
    assert script.stdout.readline() == "running\n"
    time.sleep(0.5)
    os.kill(script.pid, signal.SIGINT)
    assert script.communicate(timeout=60)[0] == "interrupted\n"
    assert not list_session_processes(script.pid)
