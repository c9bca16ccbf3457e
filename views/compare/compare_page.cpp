#include "views/compare/compare_page.h"

#include "views/common/banner.h"
#include "views/compare/side_by_side.h"
#include "views/run/results_view.h"
#include "views/run/run_panel.h"

namespace lapidary {
namespace {

QString formatMaxErrors(const VerificationReport& result)
{
    ValueError worst;
    for (const VerificationReport::Output& output : result.outputs)
        worst.include(output.valueError);
    return worst.comparedCount == 0
               ? QString()
               : Tr::tr("Max absolute error: %1. Min cosine similarity: %2.")
                     .arg(formatMeasure(worst.maxAbsoluteError, 3), formatMeasure(worst.cosineSimilarity, 6));
}

} // namespace

ComparePage::ComparePage(QString before, QString after, QWidget* parent)
    : Page(parent), m_before(std::move(before)), m_after(std::move(after)), m_changes(new ChangesPanel),
      m_graphs(new SideBySide(*m_changes)), m_banner(new Banner(Qt::Horizontal)),
      m_verify(makeAction(this, tr("&Verify on Random Inputs"), Qt::Key_F6, [this] { verifyFiles(); }))
{
    setWindowIcon(makeThemedIcon("compare"));
    m_changes->addControl(makeButton(tr("Swap Sides"), this, [this] {
        std::swap(m_before, m_after);
        compareFiles();
    }));
    m_changes->addControl(makeButton(tr("Verify"), this, [this] { verifyFiles(); }));
    connect(m_changes, &ChangesPanel::statusMessagePosted, this, &Page::statusMessagePosted);
    connect(m_changes, &ChangesPanel::pageRequested, this, &Page::pageRequested);

    QSplitter* rows = makeSplitter(Qt::Vertical, {{m_graphs, 400}, {m_changes, 240}}, 0);
    makeColumn(this, {m_banner, {rows, 1}});

    setUpDelay(m_debounceTimer, 500, [this] { compareFiles(); }); // an exporter writes the file in many chunks
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_debounceTimer, qOverload<>(&QTimer::start));

    compareFiles();
}

QList<QAction*> ComparePage::getMenuActions(Menu menu) const
{
    return menu == Menu::Go      ? m_changes->stepActions()
           : menu == Menu::Tools ? QList{m_verify}
           : menu == Menu::File  ? QList{m_changes->exportMenu()->menuAction()}
                                 : QList<QAction*>();
}

bool ComparePage::isIdle() const
{
    return !m_changes->isComparing() && !m_verifyJob.isRunning() && m_graphs->isIdle();
}

void ComparePage::verifyFiles()
{
    m_banner->showMessage(Tone::Accent, tr("Running both models…"));
    m_banner->addButton(tr("Cancel"), [this] { m_verifyJob.abandon(); });
    const auto work = [before = m_before, after = m_after, provider = loadProviderOptions()](const Context& context) {
        const Model first = getValueOrThrow(loadModel(before, context));
        const Model second = getValueOrThrow(loadModel(after, context));
        return verifyModels(first, second, Dataset(), {.provider = provider}, context);
    };
    m_verifyJob.start(work, [this](const Result<VerificationReport>& result) {
        m_banner->showMessage(result ? getVerdictTone(result->verdict) : Tone::Error,
                              result ? result->formatSummary() + u' ' + formatMaxErrors(*result) + u' ' +
                                           result->notices.join(u' ')
                                     : result.error().message);
        m_banner->addButton(tr("Close"));
    });
}

void ComparePage::compareFiles()
{
    m_watcher.addPaths({m_before, m_after}); // re-add each time, because the watcher drops a file that is replaced
    m_verifyJob.abandon();
    m_banner->hide();
    setWindowTitle(QFileInfo(m_before).fileName() + " → " + QFileInfo(m_after).fileName());
    m_graphs->setTitles(m_before, m_after);
    m_changes->compare([before = m_before, after = m_after](const Context& context) {
        return ChangesPanel::SnapshotPair({getValueOrThrow(loadModel(before, context))},
                                          {getValueOrThrow(loadModel(after, context))});
    });
}

} // namespace lapidary
