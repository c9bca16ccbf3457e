#include "app/window/launch.h"
#include "model/edits/recipe.h"
#include "model/io/model/model_format.h"
#include "tests/support/checks.h"
#include "tests/support/models.h"
#include "tests/support/programs.h"
#include "tests/support/suite.h"

#include <QImage>
#include <QProcess>

namespace lapidary::test {
namespace {

/// Returns the lines of the `sh` blocks of `page` that invoke a Lapidary program, with continuation lines joined.
QStringList extractDocumentedCommands(const QString& page)
{
    static const QRegularExpression block(R"(^```sh\n(.*?)^```)", QRegularExpression::MultilineOption |
                                                                      QRegularExpression::DotMatchesEverythingOption);
    QStringList commands;
    for (const QRegularExpressionMatch& match :
         block.globalMatch(QString::fromStdString(readFile(getSourcePath(page)))))
        commands << match.captured(1).remove("\\\n").split(u'\n').filter(QRegularExpression("^lapidary(-cli| --)"));
    return commands;
}

/// Creates the input files that the documented commands assume. `model.onnx` is the bundled sample.
void writeExampleInputs()
{
    writeFile("model.onnx", readFile(getValueOrThrow(ensureSampleModelFile())));
    QImage image(64, 48, QImage::Format_RGB32);
    image.fill(Qt::darkCyan);
    QVERIFY(image.save("photo.jpg"));
    const QByteArray row = QByteArray("7,").repeated(223) + "7\n";
    writeFile("Foo.csv", std::string_view(row.repeated(225)));
    writeFile("pixels.csv", std::string_view(QByteArray("9,").repeated(11) + "9\n"));
    writeFile("sequence.pb", readFile(ONNX_TEST_DATA "/node/test_sequence_insert_at_back/test_data_set_0/output_0.pb"));
}

} // namespace

class DocsTest : public QObject {
    Q_OBJECT

private slots:
    void documentedCommandsExitAsExpected_data()
    {
        QTest::addColumn<QString>("page");
        QTest::newRow("README.md") << "README.md";
        for (const QString& name : QDir(getSourcePath("docs")).entryList({"*.md"}))
            QTest::newRow(qPrintable(name)) << "docs/" + name;
    }

    void documentedCommandsExitAsExpected()
    {
        QFETCH(const QString, page);
        const QString start = QDir::currentPath();
        const auto directoryGuard = qScopeGuard([&] { QDir::setCurrent(start); });
        QVERIFY(QDir().mkpath(page) && QDir::setCurrent(page));
        writeExampleInputs();
        for (const QString& command : extractDocumentedCommands(page)) {
            QProcess shell;
            shell.start("sh", {"-c", "PATH=$0:$PATH; " + command, QCoreApplication::applicationDirPath()});
            QVERIFY(shell.waitForFinished(120'000));
            QVERIFY2(shell.exitCode() == (command.contains("# exits with 1") ? 1 : 0),
                     qPrintable(command + u'\n' + shell.readAllStandardError()));
        }
    }

    void relativeLinksResolveToFiles()
    {
        static const QRegularExpression link(R"(\]\(([^)#:]+)[)#])");
        for (const QFileInfo& page : QDir(getSourcePath("docs")).entryInfoList({"*.md"})
                                         << QFileInfo(getSourcePath("README.md"))) {
            for (const QRegularExpressionMatch& match :
                 link.globalMatch(QString::fromStdString(readFile(page.filePath()))))
                QVERIFY2(page.dir().exists(match.captured(1)), qPrintable(page.fileName() + ": " + match.captured(1)));
        }
    }

    void everySubcommandHasExampleAndManualEntry()
    {
        const QString manual = QString::fromStdString(readFile(getSourcePath("docs/command-line.md")));
        int subcommandCount = 0;
        for (const auto& match : QRegularExpression(R"(^  ([a-z][\w-]*) )", QRegularExpression::MultilineOption)
                                     .globalMatch(runCli({"--help"}).output)) {
            const QString subcommand = match.captured(1);
            QVERIFY2(runCli({subcommand, "--help"}).output.section("Example", 1).contains("lapidary-cli " + subcommand),
                     qPrintable(subcommand));
            QVERIFY2(manual.contains(QRegularExpression(u'`' + subcommand + "[ `]")), qPrintable(subcommand));
            ++subcommandCount;
        }
        QCOMPARE_GT(subcommandCount, 30);
    }
};

const bool docsSuite = addSuite<DocsTest>();

} // namespace lapidary::test

#include "docs_test.moc"
