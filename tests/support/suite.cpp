#include "tests/support/suite.h"

#include "model/base/startup.h"
#include "model/session/job.h"
#include "views/common/theme.h"

#include <QApplication>
#include <QTemporaryDir>

namespace lapidary::test {
namespace {

QMap<QString, QObject* (*)()>& getSuiteFactories()
{
    static QMap<QString, QObject* (*)()> registered;
    return registered;
}

} // namespace

bool registerSuite(const char* file, QObject* (*create)())
{
    getSuiteFactories().insert(QFileInfo(file).baseName(), create);
    return true;
}

int runSuite(int argc, char** argv)
{
    const QTemporaryDir home;
    const QTemporaryDir workingDirectory;
    qputenv("QT_QPA_PLATFORM", "offscreen");
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"})
        qputenv(variable, QFile::encodeName(home.filePath(variable)));
    const QApplication application(argc, argv);
    setUpProgram();
    QLocale::setDefault(QLocale(QLocale::English, QLocale::UnitedStates));
    applyTheme(Theme::Light);

    QStringList arguments = QApplication::arguments();
    if (arguments.size() < 2 || !getSuiteFactories().contains(arguments[1])) {
        qWarning("Name a suite: %s", qPrintable(getSuiteFactories().keys().join(u' ')));
        return 2;
    }
    QApplication::applicationDirPath(); // cached on first call, which must precede the working directory change
    QDir::setCurrent(workingDirectory.path());
    const std::unique_ptr<QObject> suite(getSuiteFactories().value(arguments.takeAt(1))());
    const int failureCount = QTest::qExec(suite.get(), arguments);
    Job::waitForAll();
    return failureCount;
}

} // namespace lapidary::test
