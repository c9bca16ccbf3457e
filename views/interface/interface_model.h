#pragma once

#include "model/edits/shapes/change_shapes.h"
#include "model/session/document.h"
#include "views/common/list_view.h"

#include <QAbstractTableModel>
#include <QStyledItemDelegate>

namespace lapidary {

struct InterfaceRow {
    enum class Section { Inputs, Outputs, Symbols, Overridable };

    Section section;
    bool isHeading = false;
    std::string name;
    ValueId value = noId;
    ValueType type;
};

/// A model's inputs, outputs and symbolic dimensions in sections, with the changes that are staged but not applied.
class InterfaceModel : public RowModel<InterfaceRow> {
    Q_OBJECT

public:
    enum Column { NameColumn, TypeColumn, ShapeColumn, ColumnCount };
    using Row = InterfaceRow;
    using Section = Row::Section;

    /// Rows are keyed by name, so that staged changes are preserved across an undo.
    using Cell = std::tuple<Section, std::string, int>;
    using Staged = std::map<Cell, QString>;

    explicit InterfaceModel(const Document& document);

    Qt::ItemFlags flags(const QModelIndex& index) const override;
    /// Stages `value`. A value equal to the cell's current text discards the staged change.
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

    int stagedCount() const { return static_cast<int>(m_staged.size()); }
    /// Builds an edit from the staged changes, with `pendingText` additionally applied to `editedCells`.
    EditInterface buildStagedEdit(const QModelIndexList& editedCells = {}, const QString& pendingText = {}) const;
    Staged staged() const { return m_staged; }

    void discard(const Staged& changes);

signals:
    void stagedChanged();

private:
    void rebuild();
    QVariant getCellData(const Row& row, int column, int role) const override;
    Cell getCellKey(const QModelIndex& index) const;
    static QString getCurrentText(const Row& row, int column, bool editable);

    const Document& m_document;

    Staged m_staged;
};

/// Edits a cell as text, and emits the text instead of writing it to the model.
class CellDelegate : public QStyledItemDelegate {
    Q_OBJECT

public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& index) const override;
    void updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                              const QModelIndex& index) const override;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override;

signals:
    void typed(const QModelIndex& cell, const QString& text) const;
    void committed(const QModelIndex& cell, const QString& text) const;
};

} // namespace lapidary
