#include "model/base/platform.h"
#include "model/base/startup.h"
#include "model/session/job.h"
#include "views/common/theme.h"

#include <QApplication>
#include <QTemporaryDir>
#include <benchmark/benchmark.h>

int main(int argc, char** argv)
{
    lapidary::platform::shareHeapBetweenThreads(); // as the window does
    benchmark::Initialize(&argc, argv);
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QTemporaryDir settings; // longestStall switches every view option, and each run must start from the defaults
    qputenv("XDG_CONFIG_HOME", settings.path().toUtf8());
    const QApplication application(argc, argv);
    lapidary::setUpProgram();
    lapidary::applyTheme(lapidary::Theme::Light);
    benchmark::RunSpecifiedBenchmarks();
    lapidary::Job::waitForAll();
    return 0;
}
