"""Running ONNX models beside a robot's control loops."""

from pathlib import Path

import onnxruntime

from car1_common.errors import Car1Error


def open_session(path: Path, threads: int = 1) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    # By default idle workers spin, and take a core from the other nodes.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.enable_cpu_mem_arena = False  # it would keep, for good, the most that any sentence needed
    try:
        return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # ONNX Runtime's errors share no base class
        raise Car1Error(f"Cannot load {path}: {error}") from None
