#include "views/convert/conversion_queue.h"

#include <QAbstractItemView>
#include <QUrl>

namespace lapidary {
namespace {

QPixmap makeSquareThumbnail(const QImage& picture, bool isModel)
{
    QPixmap square(ConversionQueue::thumbnailSize);
    square.fill(Qt::transparent);
    QPainter painter(&square);
    if (picture.isNull())
        makeThemedIcon(isModel ? "model" : "table", Tone::Muted).paint(&painter, square.rect().adjusted(5, 5, -5, -5));
    else
        painter.drawImage(square.rect().center() - picture.rect().center(), picture);
    return square;
}

} // namespace

void ConversionQueue::add(const std::vector<ConversionRow>& rows)
{
    QSet<QString> known;
    for (const Entry& entry : this->rows())
        known << entry.row.path;
    for (const ConversionRow& row : rows) {
        if (known.contains(row.path))
            continue;
        known << row.path;
        beginInsertRows({}, rowCount(), rowCount());
        mutableRows().push_back({.row = row, .thumbnail = makeSquareThumbnail({}, row.isModel)});
        endInsertRows();
    }
    previewNextRow();
}

void ConversionQueue::change(int index, const ConversionRow& row)
{
    mutableRows()[index].row = row;
    mutableRows()[index].summary.reset();
    setStatus(index, {});
    previewNextRow();
}

void ConversionQueue::previewNextRow()
{
    m_previewJob.abandon();
    const auto next = std::ranges::find_if(rows(), [](const Entry& entry) { return !entry.summary; });
    if (next == rows().end())
        return;
    m_previewJob.start(
        [row = next->row](const Context& context) { return Preview::fromRow(row, thumbnailSize, context); },
        [this, rowIndex = static_cast<int>(next - rows().begin())](const Result<Preview>& preview) {
            Entry& entry = mutableRows()[rowIndex];
            entry.summary = preview.transform([](const Preview& seen) { return seen.summary; });
            entry.thumbnail = makeSquareThumbnail(preview ? preview->picture : QImage(), entry.row.isModel);
            entry.row.isContainer = preview ? preview->isContainer : entry.row.isContainer;
            if (entry.row.getTargetLabel().isEmpty())
                entry.row.outputSuffix = entry.row.listTargets()[0].outputSuffix;
            emit dataChanged(index(rowIndex, File), index(rowIndex, Outcome));
            previewNextRow();
        });
}

std::deque<ConversionQueue::PlannedConversion> ConversionQueue::planConversions(const QString& directory,
                                                                                OverwritePolicy overwritePolicy) const
{
    const bool reconvertsAll = std::ranges::none_of(rows(), &QString::isEmpty, &Entry::result);
    // An output must never overwrite another row's input or output, regardless of `overwritePolicy`.
    QSet<QString> reservedPaths;
    for (const Entry& entry : rows())
        reservedPaths << entry.row.path << (reconvertsAll ? QString() : entry.result);
    std::deque<PlannedConversion> planned;
    for (const auto& [index, entry] : std::views::enumerate(rows())) {
        if (!reconvertsAll && !entry.result.isEmpty())
            continue;
        const QString outputSuffix = entry.row.outputSuffix.section(u'/', 0, 0);
        const QString stem = entry.row.getOutputStem(directory);
        QString outputPath = stem + outputSuffix;
        if (reservedPaths.contains(outputPath) || overwritePolicy == OverwritePolicy::KeepBoth)
            outputPath = findUnusedPath(stem, outputSuffix, reservedPaths);
        reservedPaths << outputPath;
        planned.push_back({static_cast<int>(index), outputPath.chopped(outputSuffix.size()), outputPath,
                           overwritePolicy == OverwritePolicy::Replace && QFileInfo::exists(outputPath)});
    }
    return planned;
}

QStringList ConversionQueue::findExistingOutputs(const QString& directory) const
{
    QStringList paths;
    for (const PlannedConversion& planned : planConversions(directory, OverwritePolicy::Replace)) {
        if (planned.mayReplace)
            paths << planned.outputPath;
    }
    return paths;
}

void ConversionQueue::start(const QString& directory, OverwritePolicy overwritePolicy)
{
    m_pending = planConversions(directory, overwritePolicy);
    m_convertedCount = m_failedCount = 0;
    for (const PlannedConversion& planned : m_pending)
        setStatus(planned.index, tr("Waiting"));
    convertNext();
}

void ConversionQueue::cancel()
{
    for (const PlannedConversion& planned : std::exchange(m_pending, {}))
        setStatus(planned.index, {});
    m_conversionJob.cancel();
}

void ConversionQueue::convertNext()
{
    m_conversionJob.disconnect(this);
    if (m_pending.empty()) {
        emit finished(m_convertedCount, m_failedCount);
        return;
    }
    const PlannedConversion next = m_pending.front();
    m_pending.pop_front();
    const auto report = [this, next](double fraction) {
        const int done = m_convertedCount + m_failedCount;
        setStatus(next.index, tr("Converting… %1%").arg(qRound(100 * fraction)));
        emit progressed((done + fraction) / static_cast<double>(done + 1 + m_pending.size()));
    };
    connect(&m_conversionJob, &Job::progressed, this, report);
    const auto work = [row = row(next.index), next](const Context& context) {
        if (!next.mayReplace && QFileInfo::exists(next.outputPath))
            throwError(DiagnosticCode::FileWriteFailed, tr("Skipped: `%1` exists."),
                       QFileInfo(next.outputPath).fileName());
        return convert(row.makeConversion(next.stem), context);
    };
    m_conversionJob.start(work, [this, next](const Result<QStringList>& notices) {
        ++(notices ? m_convertedCount : m_failedCount);
        if (notices) {
            setStatus(next.index, (QStringList(QFileInfo(next.outputPath).fileName()) + *notices).join(" · "), false,
                      next.outputPath);
        } else {
            mutableRows()[next.index].cause = notices.error().cause;
            setStatus(next.index, notices.error().message, true);
        }
        convertNext();
    });
    report(0);
}

void ConversionQueue::setStatus(int index, const QString& status, bool hasFailed, const QString& result)
{
    Entry& entry = mutableRows()[index];
    entry.status = status;
    entry.cause = hasFailed ? entry.cause : QString();
    entry.hasFailed = hasFailed;
    entry.result = result;
    emit dataChanged(this->index(index, File), this->index(index, Outcome));
}

QVariant ConversionQueue::getCellData(const Entry& entry, int column, int role) const
{
    if (column == Outcome)
        return getOutcomeData(entry, role);
    if (role == Qt::DecorationRole && column == File)
        return entry.thumbnail;
    if (role == Qt::ToolTipRole && column == File)
        return makePlainToolTip(QDir::toNativeSeparators(entry.row.path));
    if (role != Qt::DisplayRole)
        return {};
    if (column == Contents)
        return entry.summary ? entry.summary->value_or(tr("Unknown")) : "…";
    return column == File ? QFileInfo(entry.row.path).fileName() : entry.row.getTargetLabel();
}

QVariant ConversionQueue::getOutcomeData(const Entry& entry, int role)
{
    const bool isUnreadable = entry.status.isEmpty() && entry.summary && !*entry.summary;
    const QString text = isUnreadable ? entry.summary->error().message : entry.status;
    if (role == Qt::DisplayRole) {
        const QString cause = isUnreadable ? entry.summary->error().cause : entry.cause; // the row names the file
        return replaceBackticksWithQuotes(cause.isEmpty() ? text : cause.left(1).toUpper() + cause.mid(1));
    }
    if (role == Qt::ToolTipRole && !text.isEmpty())
        return formatMessageHtml(text);
    if (role == Qt::DecorationRole && (isUnreadable || entry.hasFailed))
        return makeToneIcon(Tone::Error);
    if (role == Qt::DecorationRole && !entry.result.isEmpty())
        return makeToneIcon(Tone::Success);
    return {};
}

Qt::ItemFlags ConversionQueue::flags(const QModelIndex& cell) const
{
    return QAbstractTableModel::flags(cell).setFlag(Qt::ItemIsDragEnabled,
                                                    cell.isValid() && !getOutputPath(cell.row()).isEmpty());
}

bool ConversionQueue::removeRows(int first, int count, const QModelIndex& parent)
{
    if (isConverting() || count < 1 || first < 0 || first + count > rowCount(parent))
        return false;
    beginRemoveRows(parent, first, first + count - 1);
    mutableRows().erase(rows().begin() + first, rows().begin() + first + count);
    endRemoveRows();
    previewNextRow();
    return true;
}

QMimeData* ConversionQueue::mimeData(const QModelIndexList& cells) const
{
    QList<QUrl> files;
    for (const QModelIndex& cell : cells) {
        if (cell.column() == File && !getOutputPath(cell.row()).isEmpty())
            files << QUrl::fromLocalFile(getOutputPath(cell.row()));
    }
    auto* data = new QMimeData;
    data->setUrls(files);
    return data;
}

void TargetDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& cell) const
{
    const QStyle* style = option.widget->style();
    style->drawPrimitive(QStyle::PE_PanelItemViewItem, &option, painter, option.widget);
    QStyleOptionComboBox box;
    box.initFrom(option.widget);
    box.state = m_queue.isConverting() ? QStyle::State_None : QStyle::State_Enabled;
    box.rect = option.rect.adjusted(3, 6, -6, -6);
    box.currentText = cell.data().toString();
    painter->save();
    painter->setPen(box.palette.color(QPalette::ButtonText));
    style->drawComplexControl(QStyle::CC_ComboBox, &box, painter);
    style->drawControl(QStyle::CE_ComboBoxLabel, &box, painter);
    painter->restore();
}

bool TargetDelegate::editorEvent(QEvent* event, QAbstractItemModel* /*model*/, const QStyleOptionViewItem& option,
                                 const QModelIndex& cell)
{
    if (event->type() != QEvent::MouseButtonRelease || m_queue.isConverting())
        return false;
    auto* view = static_cast<QAbstractItemView*>(parent());
    QMenu* menu = makePopupMenu(view);
    for (const ConversionTarget& target : m_queue.row(cell.row()).listTargets()) {
        menu->addAction(target.label, this, [this, target, rowIndex = cell.row()] {
            ConversionRow row = m_queue.row(rowIndex);
            row.outputSuffix = target.outputSuffix;
            m_queue.change(rowIndex, row);
            emit chosen();
        });
    }
    menu->popup(view->viewport()->mapToGlobal(option.rect.bottomLeft()));
    return true;
}

} // namespace lapidary
