#include "views/convert/converter_page.h"

#include "views/common/banner.h"
#include "views/common/dialogs.h"
#include "views/convert/row_options.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QStackedWidget>

namespace lapidary {

ConverterPage::ConverterPage(QWidget* parent)
    : Page(parent), m_queue(new ConversionQueue), m_banner(new Banner(Qt::Horizontal)), m_stack(new QStackedWidget),
      m_list(new ListView(tr("Files to convert"))), m_options(new RowOptions), m_activity(new ActivityBar),
      m_directory(makeComboBox(tr("Save in"), {tr("Each file's own directory"), tr("Another directory…")})),
      m_convertButton(makeButton(tr("Convert"), this, [this] { confirmAndConvert(); })),
      m_removeButton(makeButton(tr("Remove"), this, [this] { removeSelected(); })),
      m_add(makeAction(this, tr("&Add Files…"), Qt::Key_Insert, [this] { promptForFiles(); })),
      m_convert(makeAction(this, tr("Conver&t"), Qt::CTRL | Qt::Key_Return, [this] { confirmAndConvert(); }))
{
    setWindowTitle(tr("Convert"));
    setWindowIcon(makeThemedIcon("converter"));
    setAcceptDrops(true);
    m_queue->setParent(this);
    buildList();
    QLabel* placeholder =
        makeHintLabel(tr("Drop files or a directory here.\n\nTensors convert between .pb, .npy, .csv, .png, raw bytes "
                         "and text.\nAn image converts to a model input tensor.\nA model converts between binary, text "
                         "and JSON, or its weights can be exported."));
    placeholder->setAlignment(Qt::AlignCenter);
    placeholder->setBackgroundRole(QPalette::Base);
    placeholder->setAutoFillBackground(true);
    m_stack->addWidget(placeholder);
    m_stack->addWidget(makeSplitter(Qt::Horizontal, {{m_list, 900}, {makeSidePanel({m_options}), 330}}, 0));
    makeColumn(this, {m_banner, {m_stack, 1}, m_activity, buildFooter()});

    connect(m_options, &RowOptions::changeRequested, this, [this](const RowOptions::Change& change) {
        for (const QModelIndex& cell : m_list->selectionModel()->selectedRows()) {
            ConversionRow row = m_queue->row(cell.row());
            change(row);
            m_queue->change(cell.row(), row);
        }
        showCurrent(false);
    });
    connect(m_activity, &ActivityBar::cancelled, m_queue, &ConversionQueue::cancel);
    connect(m_queue, &ConversionQueue::progressed, m_activity, &ActivityBar::setProgress);
    connect(m_queue, &ConversionQueue::finished, this, [this](int converted, int failed) {
        m_activity->setActivity({});
        updateControls();
        if (failed == 0)
            return emit statusMessagePosted(
                tr("Converted: %1. Drag a row out to copy its output, or double-click to open it.").arg(converted));
        m_banner->showMessage(Tone::Warning, formatMessage(tr("Converted: %1. Not converted: %2."), converted, failed));
        m_list->scrollTo(m_queue->findFirstFailedRow());
    });
    updateControls();
}

void ConverterPage::buildList()
{
    m_list->setModel(m_queue);
    m_list->setTextElideMode(Qt::ElideRight);
    m_list->setIconSize({18, 18});
    m_list->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_list->setDragDropMode(QAbstractItemView::DragOnly);
    auto* targets = new TargetDelegate(*m_queue, m_list);
    m_list->setItemDelegateForColumn(ConversionQueue::To, targets);
    for (const int column : {ConversionQueue::File, ConversionQueue::Contents, ConversionQueue::To})
        m_list->setColumnWidth(column, fontMetrics().height() * 12);
    QAction* remove = makeAction(m_list, tr("Remove"), QKeySequence::Delete, [this] { removeSelected(); });
    remove->setShortcutContext(Qt::WidgetShortcut);
    m_list->addAction(remove);
    connect(targets, &TargetDelegate::chosen, this, [this] { showCurrent(false); });
    connect(m_list->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] { showCurrent(true); });
    connect(m_list, &QTreeView::activated, this, [this](const QModelIndex& cell) {
        const QString result = m_queue->getOutputPath(cell.row());
        emit fileRequested(QFileInfo(result).isFile() ? result : m_queue->row(cell.row()).path);
    });
}

QLayout* ConverterPage::buildFooter()
{
    QPushButton* add = makeButton(tr("Add Files…"), this, [this] { promptForFiles(); });
    QPushButton* addDirectory = makeButton(tr("Add Directory…"), this, [this] {
        if (const QString directory = promptForDirectory(this, tr("Add Directory")); !directory.isEmpty())
            addFiles({directory});
    });
    m_directory->setMinimumContentsLength(24);
    m_convertButton->setDefault(true);
    connect(m_directory, &QComboBox::activated, this, &ConverterPage::chooseDirectory);
    return makeRow(
        nullptr,
        {add, addDirectory, m_removeButton, Stretch(), new QLabel(tr("Save in")), m_directory, m_convertButton},
        {10, 8, 10, 8}, 8);
}

void ConverterPage::addFiles(const QStringList& paths)
{
    if (paths.isEmpty())
        return;
    m_pendingPaths << paths;
    m_scanJob.start([all = m_pendingPaths](const Context& context) { return collectConversionRows(all, context); },
                    [this](const Result<std::vector<ConversionRow>>& rows) {
                        const QString first = std::exchange(m_pendingPaths, {}).first();
                        const int firstNew = m_queue->rowCount();
                        m_banner->hide();
                        if (rows && !rows->empty())
                            m_queue->add(*rows);
                        else
                            m_banner->showMessage(Tone::Warning,
                                                  tr("There are no models or tensors in `%1`.").arg(first));
                        if (firstNew < m_queue->rowCount())
                            m_list->setCurrentIndex(m_queue->index(firstNew, 0));
                        updateControls();
                    });
}

void ConverterPage::promptForFiles()
{
    addFiles(QFileDialog::getOpenFileNames(this, tr("Add Files"), getLastDirectory(),
                                           buildTensorFileFilter() + ";;" + getModelFileFilter()));
}

void ConverterPage::chooseDirectory()
{
    m_banner->hide(); // its overwrite prompt referred to the previous directory
    if (m_directory->currentIndex() != m_directory->count() - 1)
        return;
    const QString directory = promptForDirectory(this, tr("Save In"));
    if (!directory.isEmpty())
        m_directory->insertItem(1, QDir::toNativeSeparators(directory), directory);
    m_directory->setCurrentIndex(directory.isEmpty() ? 0 : 1);
}

QString ConverterPage::getOutputDirectory() const
{
    return m_directory->currentData().toString();
}

void ConverterPage::removeSelected()
{
    QItemSelection ranges = m_list->selectionModel()->selection();
    std::ranges::sort(ranges, std::greater(), &QItemSelectionRange::top);
    for (const QItemSelectionRange& range : std::as_const(ranges))
        m_queue->removeRows(range.top(), range.height());
    showCurrent(true);
}

void ConverterPage::showCurrent(bool refill)
{
    const QItemSelection selected = m_list->selectionModel()->selection();
    if (!selected.isEmpty())
        m_options->setRow(m_queue->row(selected.first().top()), refill);
    updateControls();
}

void ConverterPage::confirmAndConvert()
{
    using enum ConversionQueue::OverwritePolicy;
    const QStringList existing = m_queue->findExistingOutputs(getOutputDirectory());
    if (existing.isEmpty()) {
        startConverting(Skip);
        return;
    }
    const QString name = QFileInfo(existing[0]).fileName();
    m_banner->showMessage(Tone::Warning, existing.size() == 1 ? tr("`%1` exists already.").arg(name)
                                                              : formatMessage(tr("`%1` and %2 more exist already."),
                                                                              name, existing.size() - 1));
    m_banner->addButton(tr("Keep Both"), [this] { startConverting(KeepBoth); })->setFocus();
    m_banner->addButton(tr("Replace"), [this, existing] {
        // The rows may have changed since the prompt, and the confirmation covers only the files in `existing`.
        m_queue->findExistingOutputs(getOutputDirectory()) == existing ? startConverting(Replace) : confirmAndConvert();
    });
    m_banner->addButton(tr("Skip"), [this] { startConverting(Skip); });
    m_banner->addButton(tr("Cancel"));
}

void ConverterPage::startConverting(ConversionQueue::OverwritePolicy existing)
{
    m_banner->hide();
    m_activity->setActivity(tr("Converting"));
    m_queue->start(getOutputDirectory(), existing);
    updateControls();
}

void ConverterPage::updateControls()
{
    const bool isIdle = !m_queue->isConverting();
    const bool hasSelection = m_list->selectionModel()->hasSelection();
    m_stack->setCurrentIndex(m_queue->rowCount() > 0 ? 1 : 0);
    m_options->setVisible(hasSelection);
    m_options->setEnabled(isIdle);
    m_directory->setEnabled(isIdle);
    m_removeButton->setEnabled(isIdle && hasSelection);
    m_convert->setEnabled(isIdle && m_queue->rowCount() > 0);
    m_convertButton->setEnabled(m_convert->isEnabled());
}

QList<QAction*> ConverterPage::getMenuActions(Menu menu) const
{
    return menu == Menu::File ? QList{m_add, m_convert} : QList<QAction*>();
}

bool ConverterPage::confirmClose()
{
    return !m_queue->isConverting() ||
           QMessageBox::question(this, tr("Convert"), tr("Files are still being converted. Stop?")) == QMessageBox::Yes;
}

bool ConverterPage::isIdle() const
{
    return !m_scanJob.isRunning() && m_queue->isIdle() && m_options->isIdle();
}

void ConverterPage::dragEnterEvent(QDragEnterEvent* event)
{
    acceptFiles(*event);
}

void ConverterPage::dropEvent(QDropEvent* event)
{
    acceptFiles(*event);
    if (event->source() != m_list)
        addFiles(getDroppedPaths(*event->mimeData()));
}

} // namespace lapidary
