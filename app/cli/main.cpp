#include "app/cli/subcommand.h"

int main(int argc, char** argv)
{
    using namespace lapidary;
    const QCoreApplication application(argc, argv);
    setUpProgram();
    installTerminationHandler();
    enableLostUpdateCheck();

    CLI::App program("Inspects, edits and converts ONNX models.", "lapidary-cli");
    program.set_version_flag("--version", "Lapidary " LAPIDARY_VERSION);
    program.require_subcommand(1);
    program.get_formatter()->enable_footer_formatting(false);
    cli::addInfo(program);
    cli::addCheck(program);
    cli::addTargets(program);
    cli::addConvert(program);
    cli::addDiff(program);
    cli::addEditSubcommands(program);
    cli::addSetIo(program);
    cli::addRun(program);
    cli::addVerify(program);
    cli::addBenchmark(program);
    std::vector<std::string> arguments(argv + 1, argv + argc);
    cli::addReduce(program, arguments);
    cli::addProviders(program);

    cli::expandSetIoOptions(arguments);
    int exitCode = 0;
    try {
        // CLI11 expects the arguments in reverse order.
        program.parse(std::vector(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::ParseError& error) {
        return program.exit(error) == 0 ? 0 : 2;
    } catch (const std::exception&) {
        const Diagnostic diagnostic = getCurrentDiagnostic();
        cli::reportDiagnostic(diagnostic);
        if (diagnostic.isOverridable)
            cli::printNotice(Tr::tr("To write it anyway, add --force."));
        exitCode = 1;
    }
    return catchErrors(cli::printJsonResult) ? exitCode : 1;
}
