from snakemake.utils import min_version

min_version("9.27")


include: "workflow/rules/common.smk"
include: "workflow/rules/corpus.smk"
include: "workflow/rules/variance.smk"
include: "workflow/rules/reliability.smk"
include: "workflow/rules/consistency.smk"
include: "workflow/rules/identification.smk"
include: "workflow/rules/evaluation.smk"
include: "workflow/rules/systems.smk"
include: "workflow/rules/verification.smk"
include: "workflow/rules/unknown.smk"
include: "workflow/rules/report.smk"


report: "workflow/captions/workflow.rst"


rule all:
    """Every table and figure, the verdicts and the report."""
    default_target: True
    input:
        target(ACTIVE[0], rules.report.output) if ACTIVE else target("unknown", UNKNOWN_RESULTS),


rule variance:
    """The first paper's tables and figures."""
    input:
        target("variance", [*VARIANCE_RESULTS, f"{RESULTS}/variance/provenance.json"]),


rule consistency:
    """How consistently each speaker repeats each word, and how groups or sessions differ."""
    input:
        target("variance", CONSISTENCY_RESULTS),


rule identification:
    """The second paper's scores and figures."""
    input:
        target(
            "identification",
            [*IDENTIFICATION_RESULTS, f"{RESULTS}/identification/provenance.json"],
        ),


rule proposal:
    """A model type for each class and duration class, as the second paper proposes."""
    input:
        target("identification", rules.propose.output),


rule enhanced:
    """The enhanced system's scores."""
    input:
        target("identification", rules.tabulate_enhanced.output),


rule verification:
    """Error rates and costs of the likelihood ratios, and the sounds that carry identity."""
    input:
        target("identification", VERIFICATION_RESULTS),


rule voices:
    """The enrolled voices, as one file for `phonovar compare`."""
    input:
        target("identification", rules.enrol.output),


rule unknown:
    """The enrolled speakers in rank order, for each recording of unknown speaker."""
    input:
        target("unknown", UNKNOWN_RESULTS),


LEDGER = Ledger(RESULTS, [*SHOWN, *rules.report.output], SYNTHETIC)


onstart:
    say(LEDGER.open(own.corpus for own in PLANS.values()))


onsuccess:
    say([*LEDGER.close(SETTINGS), *farewell(RESULTS, SYNTHETIC)])


onerror:
    say([*LEDGER.close(SETTINGS), *failures(LOGS, STARTED)])
