from snakemake.utils import min_version

min_version("9.27")


include: "workflow/rules/common.smk"
include: "workflow/rules/launch.smk"
include: "workflow/rules/sources.smk"
include: "workflow/rules/outdated.smk"
include: "workflow/rules/terminal.smk"
include: "workflow/rules/corpus.smk"
include: "workflow/rules/variance.smk"
include: "workflow/rules/variance_statistics.smk"
include: "workflow/rules/identification.smk"
include: "workflow/rules/identification_statistics.smk"
include: "workflow/rules/beyond.smk"
include: "workflow/rules/unknown.smk"
include: "workflow/rules/report.smk"


report: "workflow/captions/workflow.rst"


if workflow.is_main_process:
    say_what()
    quieten()


rule all:
    """Every table and figure, the verdicts and the report."""
    default_target: True
    input:
        rules.report.output,


rule variance:
    """The first paper's tables and figures."""
    input:
        lambda _: target("variance", [*VARIANCE_RESULTS, f"{RESULTS}/variance/provenance.json"]),


rule identification:
    """The second paper's scores and figures."""
    input:
        lambda _: target(
            "identification",
            [*IDENTIFICATION_RESULTS, f"{RESULTS}/identification/provenance.json"],
        ),


rule proposal:
    """A model type for each class and duration class, as the second paper proposes."""
    input:
        lambda _: target("identification", rules.choose_types.output),


rule enhanced:
    """The enhanced system's scores."""
    input:
        lambda _: target("identification", rules.enhanced_scores.output),


rule unknown:
    """The enrolled speakers in rank order, for each recording of unknown speaker."""
    input:
        lambda _: target("unknown", rules.rank_speakers.output),


onstart:
    lighten_scheduler()
    remove_demo()
    remove_ranking()
    note_remade()


onsuccess:
    remove_outdated()
    say_where()


onerror:
    say_remote_errors()
