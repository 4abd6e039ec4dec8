"""`pm.gp`: covariance and mean functions, and the multivariate normal that they give at some inputs."""

import math
from collections.abc import Callable
from dataclasses import replace

from priorlint.frontends.python import arrays
from priorlint.frontends.python.machine import Machine
from priorlint.frontends.python.values import Call, Distribution, Handle, Kernel
from priorlint.graph import Apply, Blank, Expr, Number, Opaque, Vector
from priorlint.graph.operations import MATMUL, op

_EXACT = ("Latent", "Marginal")
_APPROXIMATE = ("`HSGP`", "`HSGPPeriodic`")
_JITTER = Number(1e-6)
_ZERO = Kernel(lambda inputs: arrays.filled(0, Vector((arrays.length(inputs),))), ())


def _distances(x: Expr, ls: Expr) -> Expr:
    return op("squared_distances", op("/", x, ls), op("/", x, ls))


def _periodic(x: Expr, period: Expr, ls: Expr) -> Expr:
    gaps = op("-", op("expand_dims", x, 1), op("expand_dims", x, 0))
    waves = op("/", op("sin", op("/", op("*", math.pi, gaps), period)), ls)
    return op("exp_quad", op("sum", op("^", waves, 2), axis=-1))


def _linear(x: Expr, c: Expr) -> Expr:
    return op("tcrossprod", op("-", x, c))


def _stationary(function: str) -> Callable[[Expr, Expr], Expr]:
    return lambda x, ls: op(function, _distances(x, ls))


def _white_noise(x: Expr, sigma: Expr) -> Expr:
    return op("*", op("^", sigma, 2), op("eye", arrays.length(x)))


# Each one's arguments after `input_dim`, and its matrix at the inputs.
_COVARIANCES: dict[str, tuple[str, Callable[..., Expr]]] = {
    "ExpQuad": ("ls", _stationary("exp_quad")),
    **{f"Matern{order}": ("ls", _stationary(f"matern{order}")) for order in (12, 32, 52)},
    "Exponential": ("ls", lambda x, ls: op("matern12", op("/", _distances(x, ls), 4))),
    "Cosine": ("ls", lambda x, ls: op("cos", op("*", 2 * math.pi, op("sqrt", _distances(x, ls))))),
    "RatQuad": (
        "alpha ls",
        lambda x, alpha, ls: op("^", op("+", 1, op("/", _distances(x, ls), op("*", 2, alpha))), op("neg", alpha)),
    ),
    "Periodic": ("period ls", _periodic),
    "Linear": ("c", _linear),
    "Polynomial": ("c d offset", lambda x, c, d, offset: op("^", op("+", _linear(x, c), offset), d)),
}


def call(machine: Machine, module: str, name: str, call: Call) -> Expr | None:
    """`module` is `cov`, `mean` or `gp`."""
    parts = tuple(map(machine.plain, call.values))
    if module not in ("cov", "mean"):
        kind = "a Gaussian process" if name in _EXACT and not (call.hidden or call.args) else f"`{name}`"
        functions = (call.keywords.get("mean_func", _ZERO), call.keywords.get("cov_func") or call.get(1, "") or Blank())
        return Handle(kind, functions) if name[:1].isupper() else None
    first = parts[0] if parts else Number(0.0)
    match module, name:
        case "mean", "Zero" | "Constant":
            return Kernel(lambda x: op("+", first, _ZERO.at(x)), parts)
        case "mean", "Linear" if coefficients := call.get(0, "coeffs"):
            slopes, intercept = machine.plain(coefficients), machine.plain(call.get(1, "intercept") or Number(0.0))
            return Kernel(lambda x: op("+", op("reshape", op(MATMUL, x, slopes), -1), intercept), parts)
        case "cov", "WhiteNoise":
            return Kernel(lambda x: _white_noise(x, first), parts)
        case "cov", "Constant":
            return Kernel(lambda x: op("*", first, arrays.filled(1, Vector((arrays.length(x),) * 2))), parts)
    unknown = Kernel(lambda _: Opaque(f"`{name}`", parts, span=call.place), parts)
    if module == "mean" or name not in _COVARIANCES or call.hidden:
        return unknown
    names, matrix = _COVARIANCES[name]
    order = ("input_dim", *names.split(), *["ls_inv"] * ("ls" in names), "active_dims")
    listed = {**dict(zip(order, call.args, strict=False)), **call.keywords}
    given = {key: machine.plain(value) for key, value in listed.items() if not isinstance(value, Blank)}
    if "ls_inv" in given:
        given["ls"] = op("/", 1, given["ls_inv"])
    if not given.keys() >= {"input_dim", *names.split()}:
        return unknown
    columns = given.get("active_dims") or op("arange", given["input_dim"])
    values = [given[key] for key in names.split()]
    return Kernel(lambda x: matrix(machine.named(op("subscript", x, arrays.ALL, columns)), *values), parts)


def evaluated(machine: Machine, function: Expr, inputs: Expr) -> Expr:
    value = function.at(inputs) if isinstance(function, Kernel) else machine.plain(function)
    return machine.named(value)


def combined(machine: Machine, operator: str, left: Expr, right: Expr) -> Expr:
    """A sum, a product or a power of functions and numbers."""
    parts = tuple(machine.named(machine.plain(each)) for each in (left, right))
    if operator not in ("+", "*", "^"):
        return Opaque("a covariance function", parts)
    return Kernel(lambda x: op(operator, evaluated(machine, left, x), evaluated(machine, right, x)), parts)


def added(machine: Machine, left: Expr, right: Expr) -> Handle | None:
    """The sum of two processes."""
    if not (isinstance(left, Handle) and isinstance(right, Handle) and left.kind == right.kind == "a Gaussian process"):
        return None
    return replace(left, args=tuple(combined(machine, "+", *pair) for pair in zip(left.args, right.args, strict=True)))


def normal(machine: Machine, process: Expr, call: Call, noise: Expr | None = None) -> Distribution | None:
    """The process at the call's inputs, with `noise` if it is observed."""
    inputs = call.get(1, "X")
    if not (isinstance(process, Handle) and inputs) or call.hidden:
        return None
    if process.kind in _APPROXIMATE and not machine.exact:
        machine.sketch()  # the roles are those of the process that it stands for
    elif process.kind != "a Gaussian process":
        return None
    if not all(isinstance(each, Kernel) for each in process.args) or machine.integer(call.get(9, "n_outputs")) not in (
        1,
        None,
    ):
        return None
    x = machine.named(machine.plain(inputs))
    mean, covariance = (evaluated(machine, function, x) for function in process.args)
    if noise:
        added_noise = noise.at(x) if isinstance(noise, Kernel) else _white_noise(x, machine.plain(noise))
        covariance = op("+", covariance, added_noise)
    jitter = op("*", machine.plain(call.keywords.get("jitter", _JITTER)), op("eye", arrays.length(x)))
    arguments = (("mu", mean), ("cov", machine.named(op("+", covariance, jitter))))
    return Distribution(Apply("MvNormal", (), arguments), call.written, many=True, span=call.place)
