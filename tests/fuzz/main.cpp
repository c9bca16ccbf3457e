// libFuzzer entry points. LAPIDARY_FUZZ names the target, whose seeds are written to the directory `corpus-NAME`.

#include "model/base/startup.h"
#include "tests/fuzz/targets.h"
#include "tests/support/models.h"

namespace {

const lapidary::test::FuzzTarget* target = nullptr;

} // namespace

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) // NOLINT(readability-identifier-naming)
{
    static const QCoreApplication application(*argc, *argv);
    lapidary::setUpProgram();
    const QString name = qEnvironmentVariable("LAPIDARY_FUZZ");
    target = &lapidary::test::getFuzzTargets().at(name.toStdString());
    for (const auto& [number, seed] : std::views::enumerate(target->seeds))
        lapidary::test::writeFile(QStringLiteral("corpus-%1/seed-%2").arg(name).arg(number), seed);
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size) // NOLINT(readability-identifier-naming)
{
    target->parseBytes({bytes, size});
    return 0;
}
