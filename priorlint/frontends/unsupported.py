"""Bayesian models for software that priorlint does not read, which must not pass in silence."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, NamedTuple

from priorlint.workspace.kinds import front_end_for
from priorlint.workspace.source import Source

if TYPE_CHECKING:
    from priorlint.model import Model


class _Software(NamedTuple):
    name: str
    words: tuple[str, ...]  # a file without any of these is passed over at once
    fit: str  # the pattern of what states or fits a model
    loaded: str = ""  # where `fit` could be anyone's function, the pattern of what loads the package
    in_strings: bool = False
    in_code: bool = True


def _r(package: str, functions: str, *, common_names: bool = False) -> _Software:
    names = functions.split()
    fit = rf"(?<![\w.$@])(?:{'|'.join(map(re.escape, names))})(?=\s*\()"
    if not common_names:
        return _Software(package, tuple(names), fit)
    return _Software(package, (package,), fit, rf"\b{package}::|(?:library|require|p_load)\s*\([^()]*\b{package}\b")


def _python(name: str, module: str, fit: str) -> _Software:
    return _Software(name, (module,), rf"\b(?:{fit})(?=\s*\(|\s+def\b)", rf"(?m)^[ \t]*(?:import|from)\s.*\b{module}\b")


def _bugs_inside(host: str) -> _Software:
    return _Software(
        f"BUGS or Stan inside {host}", ("~",), r"\bmodel\s*\{(?=[^~]{0,5000}~\s*\w+\s*\()", in_strings=True
    )


def _bracketed(depth: int) -> str:
    return rf"\((?>(?:[^()]++|{_bracketed(depth - 1)})*)\)" if depth else "(?!)"


_SOFTWARE = {
    "r": (
        _r("greta", "mcmc model opt", common_names=True),
        _r("RBesT", "gMAP postmix robustify mixnorm mixbeta mixgamma", common_names=True),
        _r("RBesT", "gMAP"),
        _r("bayesmeta", "bayesmeta"),
        _r("bayesmeta", "bmr", common_names=True),
        _r("blavaan", "blavaan bcfa bsem bgrowth"),
        _r("MCMCpack", "MCMCregress MCMClogit MCMCprobit MCMCoprobit MCMCpoisson MCMCnegbin MCMCmnl MCMCtobit"),
        _r("MCMCpack", "MCMChregress MCMChlogit MCMChpoisson MCMCirt1d MCMCirtKd MCMCfactanal MCMCmetrop1R"),
        _r("BayesFactor", "ttestBF anovaBF lmBF regressionBF generalTestBF correlationBF proportionBF"),
        _r("arm", "bayesglm bayespolr"),
        _r("blme", "blmer bglmer"),
        _r("spBayes", "spLM spGLM spMvLM spMvGLM"),
        _r("spOccupancy", "PGOcc spPGOcc msPGOcc"),
        _r("CARBayes", "S.CARbym S.CARleroux S.glm ST.CARar ST.CARanova", common_names=True),
        _r("LaplacesDemon", "LaplacesDemon"),
        _r("bsts", "bsts"),
        _r("bamlss", "bamlss"),
        _r("BGLR", "BGLR"),
        _r("Hmsc", "sampleMcmc", common_names=True),
        _r("BVAR", "bvar", common_names=True),
        _r("JMbayes2", "jm", common_names=True),
        _r("multinma", "nma", common_names=True),
        _r("gemtc", "mtc.model"),
        _r("RoBMA", "RoBMA"),
        _r("baggr", "baggr"),
        _r("this function of rstanarm", "stan_nlmer stan_mvmer stan_jm stan_clogit stan_surv stan_biglm"),
        _r("this function of rstanarm", "stan_glm.fit stan_lm.fit stan_lm.wfit stan_polr.fit stan_betareg.fit"),
        _r("this function of brms", "update.brmsfit update.brmsfit_multiple"),
        _r("bayesm", "runireg runiregGibbs rhierLinearModel rhierMnlRwMixture rbprobitGibbs"),
        _r("BAS", "bas.lm bas.glm"),
        _r("JointAI", "lm_imp glm_imp lme_imp glme_imp", common_names=True),
        _r("mcp", "mcp", common_names=True),
        _r("OncoBayes2", "blrm_exnex"),
        _r("TensorFlow Probability", "mcmc_sample_chain tfd_joint_distribution_sequential"),
        _r("mvgam", "mvgam"),
        _Software(
            "tidymodels",
            ("set_engine",),
            r"\bset_engine(?=\(\s*(?:engine\s*=\s*)?.stan(?:_glmer)?[\"'])",
            in_strings=True,
        ),
        _Software(
            "R code inside a string",
            ("brm(", "stan_glm", "stan_lm", "inla(", "MCMCglmm("),
            r"(?<![\w.])(?:brm|stan_g?lm(?:er)?|inla|MCMCglmm)"
            rf"(?=\((?:[^()]|{_bracketed(6)}){{0,1000}}?\bdata\s*=)",
            r"\b(?:parse|parse_expr|str2lang|str2expression|writeLines|write_lines|write)\s*\(",
            in_strings=True,
            in_code=False,
        ),
        _r("ordbetareg", "ordbetareg"),
        _r("tmbstan", "tmbstan"),
        _r("BayesianTools", "createBayesianSetup"),
    ),
    "python": (
        _python(
            "TensorFlow Probability",
            "tensorflow_probability",
            r"JointDistribution\w*|sample_chain|windowed_adaptive_\w+|fit_surrogate_posterior|fit_with_hmc",
        ),
        _Software(
            "Bambi's early interface",
            ("bambi",),
            r"""(?<=\.)(?:fit|add|add_formula)(?=\(\s*(?:\w+\s*=\s*)?f?["'][^"'~]{1,200}~)""",
            r"(?m)^[ \t]*(?:import|from)\s.*\bbambi\b",
            in_strings=True,
        ),
        _python("emcee", "emcee", "EnsembleSampler"),
        _python("zeus", "zeus", "EnsembleSampler"),
        _python("dynesty", "dynesty", "(?:Dynamic)?NestedSampler"),
        _python("UltraNest", "ultranest", "ReactiveNestedSampler"),
        _python("PyMultiNest", "pymultinest", r"pymultinest\.(?:run|solve)"),
        _python("Bilby", "bilby", "run_sampler"),
        _python("Edward", "edward", "KLqp|HMC|SGHMC|SGLD"),
        _python("Bean Machine", "beanmachine", "infer"),
        _python("HDDM", "hddm", r"HDDM\w*"),
        _python("HSSM", "hssm", "HSSM"),
        _python("Liesel", "liesel", "GraphBuilder|EngineBuilder"),
    ),
    "julia": (
        _Software("RxInfer", ("RxInfer",), r"@model\b", r"\b(?:using|import)\s.*\bRxInfer\b"),
        _Software("Turing", ("@model",), r"@model\b(?=[^~]{0,5000}~)"),
        _Software("Turing", ("turing_model",), r"\bturing_model(?=\()"),
        _Software("JuliaBUGS", ("@bugs",), r"@bugs\b"),
        _Software("Gen", ("@gen",), r"@gen\b"),
        _bugs_inside("Julia"),
    ),
    "matlab": (_bugs_inside("MATLAB"), _Software("MATLAB", ("bayes",), r"\bbayes(?:lm|varm)(?=\s*\()")),
    "stata": (_Software("Stata", ("bayes",), r"(?m)(?:^|(?<=\s))bayes(?:mh\b|(?=\s*[,:]))"), _bugs_inside("Stata")),
    "sas": (_Software("SAS", ("",), r"(?i)\bproc\s+(?:mcmc|bglimm|bchoice)\b|(?<=;)\s*+\bbayes\b(?!\s*=)"),),
    "mplus": (_Software("Mplus", ("",), r"(?i)\bestimator\s*(?:=|is)\s*bayes\b"),),
    "odc": (_Software("a WinBUGS document with no `model {` block", ("~",), r"~\s*d[a-z.]+\(", in_strings=True),),
}

_QUOTED = r""""(?>(?:[^"\\]++|\\.)*)"|'(?>(?:[^'\\\n]++|\\.)*)'"""
# For each language: its strings, and its comments.
_NOT_CODE = {
    "r": (_QUOTED, "#.*"),
    "python": (rf"'''[\s\S]*?'''|\"\"\"[\s\S]*?\"\"\"|{_QUOTED}", "#.*"),
    "julia": (rf"\"\"\"[\s\S]*?\"\"\"|{_QUOTED}", r"#=[\s\S]*?=#|#.*"),
    "matlab": (_QUOTED, r"%\{[\s\S]*?%\}|%.*"),
    "stata": ('"[^"\n]*"', r"/\*[\s\S]*?\*/|//.*|(?m:^)[ \t]*\*.*"),
    "sas": (_QUOTED, r"/\*[\s\S]*?\*/|(?m:^)[ \t]*\*[^;]*"),
    "mplus": ("(?!)", "!.*"),
    "odc": ("(?!)", "(?!)"),
}


def unsupported_models(language: str, source: Source) -> list[Model]:
    """One for each package that the file's code fits a model with. A comment or a string that names it is no fit."""
    models: dict[str, Model] = {}
    for software in _SOFTWARE.get(language, ()):
        if software.name in models or not any(word in source.text for word in software.words):
            continue
        code, with_strings = _code(language, source, strings=False), _code(language, source, strings=True)
        if not re.search(software.loaded, with_strings):
            continue
        text = with_strings if software.in_strings else code
        if not software.in_code:
            text = "".join(each if outside == " " else " " for each, outside in zip(text, code, strict=True))
        if not (fit := re.search(software.fit, text)):
            continue
        own = rf"(?<![\w.]){re.escape(fit[0])}\s*(?:<-|=)\s*function\b|\b(?:def|class)\s+{re.escape(fit[0])}\b"
        if not re.search(own, code):
            from priorlint.model import Complaint, Fault, Model

            span = source.span(fit.end() - len(fit[0].lstrip()), fit.end())
            complaint = Complaint(Fault.UNSUPPORTED_MODEL, span, {"software": software.name})
            models[software.name] = Model(source.path, software.name, software.name, complaints=(complaint,))
    return list(models.values())


def is_unsupported(model: Model) -> bool:
    from priorlint.model import Fault

    return any(complaint.fault is Fault.UNSUPPORTED_MODEL for complaint in model.complaints)


def _code(language: str, source: Source, *, strings: bool) -> str:
    """The file's text with prose, other languages' chunks and comments blanked out."""
    from priorlint.frontends.containers import chunks

    def blanked(match: re.Match[str]) -> str:
        return match[0] if strings and match["string"] else " " * len(match[0])

    pattern = re.compile("(?P<string>{})|{}".format(*_NOT_CODE[language]))
    if front_end_for(source.path) != "document":
        return pattern.sub(blanked, source.text)
    code = ""
    for chunk in chunks(source):
        if chunk.engine == language:
            code = code.ljust(chunk.start, "\n") + pattern.sub(blanked, source.text[chunk.start : chunk.end])
    return code
