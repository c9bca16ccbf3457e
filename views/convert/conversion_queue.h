#pragma once

#include "model/session/job.h"
#include "views/common/list_view.h"
#include "views/convert/conversion_row.h"

#include <QAbstractTableModel>
#include <QPixmap>
#include <QStyledItemDelegate>

namespace lapidary {

/// A row of the converter, with its preview and its progress.
struct ConversionEntry {
    ConversionRow row;
    std::optional<Result<QString>> summary;
    QPixmap thumbnail;
    QString status;
    QString cause; ///< Of a failure, without the file name.
    bool hasFailed = false;
    QString result;
};

/// The converter's table model. It previews and converts the rows' files sequentially in the background.
class ConversionQueue : public RowModel<ConversionEntry> {
    Q_OBJECT

public:
    enum Column { File, Contents, To, Outcome };
    enum class OverwritePolicy { Skip, KeepBoth, Replace };
    static constexpr QSize thumbnailSize{32, 32};

    ConversionQueue() : RowModel({tr("File"), tr("Contents"), tr("Convert to"), tr("Result")}) {}

    /// Skips files that already have a row.
    void add(const std::vector<ConversionRow>& rows);
    const ConversionRow& row(int index) const { return rows()[index].row; }
    void change(int index, const ConversionRow& row);
    /// Returns the file or directory that row `index` was converted to; empty if there is none.
    QString getOutputPath(int index) const { return rows()[index].result; }

    QModelIndex findFirstFailedRow() const
    {
        return index(static_cast<int>(std::ranges::find_if(rows(), &Entry::hasFailed) - rows().begin()), 0);
    }
    /// The paths that converting into `directory`, or if that is empty beside each input, would overwrite.
    QStringList findExistingOutputs(const QString& directory) const;
    /// Converts the rows that are not yet converted; if all are converted, converts all again.
    void start(const QString& directory, OverwritePolicy overwritePolicy);
    void cancel();
    bool isConverting() const { return m_conversionJob.isRunning() || !m_pending.empty(); }
    bool isIdle() const { return !isConverting() && !m_previewJob.isRunning(); }

    Qt::ItemFlags flags(const QModelIndex& cell) const override;
    bool removeRows(int first, int count, const QModelIndex& parent = {}) override;
    QStringList mimeTypes() const override { return {"text/uri-list"}; }
    QMimeData* mimeData(const QModelIndexList& cells) const override;

signals:
    void progressed(double fraction);
    void finished(int converted, int failed);

private:
    using Entry = ConversionEntry;
    struct PlannedConversion {
        int index = 0;
        QString stem;
        QString outputPath; ///< The output file, or the directory for multiple outputs.
        bool mayReplace = false;
    };

    std::deque<PlannedConversion> planConversions(const QString& directory, OverwritePolicy overwritePolicy) const;
    void previewNextRow();
    void convertNext();
    void setStatus(int index, const QString& status, bool hasFailed = false, const QString& result = {});
    QVariant getCellData(const Entry& entry, int column, int role) const override;
    static QVariant getOutcomeData(const Entry& entry, int role);

    std::deque<PlannedConversion> m_pending;
    int m_convertedCount = 0;
    int m_failedCount = 0;
    Job m_previewJob;
    Job m_conversionJob;
};

/// Draws a row's target as a combo box, and opens a menu of targets on click.
class TargetDelegate : public QStyledItemDelegate {
    Q_OBJECT

public:
    TargetDelegate(ConversionQueue& queue, QWidget* view) : QStyledItemDelegate(view), m_queue(queue) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& cell) const override;

signals:
    void chosen();

protected:
    bool editorEvent(QEvent* event, QAbstractItemModel* model, const QStyleOptionViewItem& option,
                     const QModelIndex& cell) override;

private:
    ConversionQueue& m_queue;
};

} // namespace lapidary
