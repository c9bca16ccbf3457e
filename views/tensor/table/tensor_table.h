#pragma once

#include "model/io/image/color_map.h"
#include "model/io/image/tile_layout.h"
#include "model/session/job.h"

#include <QAbstractTableModel>
#include <QCache>
#include <QTableView>

namespace lapidary {

/// Receives the entered element, in the tensor's element type. The owner then displays the modified tensor.
using CellEditor = std::function<void(std::int64_t index, const Tensor& value)>;

/// One slice of a tensor of any size. Cells are read on demand, in blocks, on a background thread.
class TensorTableModel : public QAbstractTableModel {
    Q_OBJECT

public:
    /// Qt's views store pixel offsets as int, so a longer axis is paginated around the current element.
    static constexpr std::int64_t pageLength = 250'000;

    using QAbstractTableModel::QAbstractTableModel;

    /// `keys`, if not empty, are the row headers.
    void setTensor(Tensor tensor, Slicing slicing, QStringList keys = {});
    void setSlicing(Slicing slicing) { updatePage(std::move(slicing), false); }
    void setShowsBits(bool showsBits);
    void setColorMap(std::optional<ColorMap> colorMap);
    /// Cells are read-only if `editor` is null.
    void setEditor(CellEditor editor) { m_editor = std::move(editor); }

    const Tensor& tensor() const { return m_tensor; }
    const Slicing& slicing() const { return m_slicing; }
    bool showsBits() const { return m_showsBits; }
    bool isLoading() const { return !m_pendingBlocks.empty() || m_loadJob.isRunning(); }
    std::int64_t elementAt(const QModelIndex& cell) const { return getBlock({cell.column(), cell.row(), 1, 1}).start; }
    QModelIndex currentCell() const;
    /// The elements of a rectangle of cells, whose x is the column.
    Block getBlock(const QRect& cells) const;

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : m_page.size.height(); }
    int columnCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : m_page.size.width();
    }
    QVariant data(const QModelIndex& cell, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& cell) const override;
    bool setData(const QModelIndex& cell, const QVariant& value, int role) override;

signals:
    void failed(const QString& message);

private:
    struct TablePage {
        QSize size{0, 0};
        std::int64_t firstRow = 0;
        std::int64_t firstColumn = 0;
        std::int64_t rowStride = 0;
        std::int64_t columnStride = 0;
        std::int64_t start = 0;

        bool operator==(const TablePage&) const = default;
    };

    void updatePage(Slicing slicing, bool hasNewElements);
    QRect getBlockCells(QPoint block) const;
    void requestBlock(QPoint block) const;
    void loadPendingBlocks();
    void refresh();
    QVariant getCellData(const Tensor& block, std::int64_t index, int role) const;

    Tensor m_tensor;
    Slicing m_slicing;
    QStringList m_keys;
    TablePage m_page;
    bool m_showsBits = false;
    bool m_hasFailed = false;
    std::optional<ColorMap> m_colorMap;
    CellEditor m_editor;
    QCache<QPoint, Tensor> m_blocks{256};
    mutable std::vector<QPoint> m_pendingBlocks;
    Job m_loadJob;
};

class TensorTable : public QTableView {
    Q_OBJECT

public:
    explicit TensorTable(QWidget* parent = nullptr);

    TensorTableModel& cells() { return m_cells; }
    /// Moves the cursor to the slicing's current element, and fits the columns to the element type.
    void syncWithModel();
    /// Copies the selected range to the clipboard as tab-separated text.
    void copy();

    /// Does nothing, as it would read every cell.
    void keyboardSearch(const QString& search) override;

signals:
    void elementSelected(std::int64_t index);
    void statusMessagePosted(const QString& message);

protected:
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    TensorTableModel m_cells;
    Job m_copyJob;
};

} // namespace lapidary
