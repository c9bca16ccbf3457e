#include "views/interface/interface_model.h"

#include "model/ir/shapes/shape_text.h"

namespace lapidary {

InterfaceModel::InterfaceModel(const Document& document)
    : RowModel({tr("Name"), tr("Type"), tr("Shape")}), m_document(document)
{
    connect(&document, &Document::modelChanged, this, &InterfaceModel::rebuild);
    rebuild();
}

QVariant InterfaceModel::getCellData(const Row& row, int column, int role) const
{
    const auto staged = m_staged.find({row.section, row.name, column});
    const bool isStaged = staged != m_staged.end();
    switch (role) {
    case Qt::DisplayRole:
    case Qt::EditRole:
        return isStaged ? staged->second : getCurrentText(row, column, role == Qt::EditRole);
    case Qt::ToolTipRole:
        if (row.section == Section::Symbols && !row.isHeading)
            return tr("Enter an integer to set this dimension everywhere, or a name to rename it.");
        return row.isHeading ? QString() : makePlainToolTip(toQt(row.name) + u'\n' + formatType(row.type));
    case Qt::FontRole: {
        QFont font;
        font.setWeight(row.isHeading ? QFont::DemiBold : QFont::Normal);
        font.setItalic(isStaged);
        return font;
    }
    case Qt::ForegroundRole:
        if (isStaged)
            return getToneColor(Tone::Accent);
        if (column == TypeColumn || (row.section == Section::Symbols && column == ShapeColumn))
            return getToneColor(Tone::Muted);
        return {};
    case Qt::BackgroundRole:
        return row.isHeading ? QVariant(QPalette().alternateBase()) : QVariant();
    default:
        return {};
    }
}

Qt::ItemFlags InterfaceModel::flags(const QModelIndex& index) const
{
    if (!index.isValid())
        return {};
    const Row& row = rows()[index.row()];
    if (row.isHeading)
        return Qt::ItemIsEnabled;
    const bool isEditable =
        index.column() == NameColumn || (index.column() == ShapeColumn && row.section != Section::Overridable);
    return QAbstractTableModel::flags(index) | (isEditable ? Qt::ItemIsEditable : Qt::NoItemFlags);
}

bool InterfaceModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    if (role != Qt::EditRole || !(flags(index) & Qt::ItemIsEditable))
        return false;
    const QString text = value.toString();
    if (text == getCurrentText(rows()[index.row()], index.column(), true) || text.trimmed().isEmpty())
        m_staged.erase(getCellKey(index));
    else
        m_staged[getCellKey(index)] = text.trimmed();
    emit dataChanged(index, index);
    emit stagedChanged();
    return true;
}

EditInterface InterfaceModel::buildStagedEdit(const QModelIndexList& editedCells, const QString& pendingText) const
{
    std::map<Cell, QString> cells = m_staged;
    for (const QModelIndex& index : editedCells)
        cells[getCellKey(index)] = pendingText;
    EditInterface edit;
    for (const auto& [cell, text] : cells) {
        const auto& [section, name, column] = cell;
        if (section == Section::Symbols)
            edit.shapes.symbols.push_back({name, text});
        else if (column == NameColumn)
            edit.names.names.push_back({name, text.toStdString()});
        else
            (section == Section::Inputs ? edit.shapes.inputs : edit.shapes.outputs).push_back({name, text});
    }
    return edit;
}

void InterfaceModel::discard(const Staged& changes)
{
    std::erase_if(m_staged, [&](const auto& entry) { return std::ranges::contains(changes, entry); });
    if (!rows().empty())
        emit dataChanged(index(0, 0), index(rowCount() - 1, ColumnCount - 1));
    emit stagedChanged();
}

void InterfaceModel::rebuild()
{
    const Index& graph = m_document.current().index();
    std::vector<Row> rows;
    const auto addValues = [&](Section section, const std::vector<ValueId>& ids) {
        if (!ids.empty())
            rows.push_back({section, true});
        for (const ValueId id : ids)
            rows.push_back({section, false, std::string(graph.value(id).name), id, getDeclaredType(graph, id)});
    };
    // Symbols come first: setting them is the quickest way to static shapes, and there may be hundreds of inputs.
    std::vector<std::string> symbols = Symbols(graph).getInputNames();
    if (!symbols.empty())
        rows.push_back({Section::Symbols, true});
    for (std::string& symbol : symbols)
        rows.push_back({Section::Symbols, false, std::move(symbol)});
    addValues(Section::Inputs, graph.getRequiredInputs());
    addValues(Section::Outputs, graph.scope(mainScope).outputs);
    addValues(Section::Overridable, graph.getOverridableInitializers());

    // Avoid a model reset if the row structure is unchanged, to preserve the scroll position and selection.
    const bool keepsRows = !rows.empty() && std::ranges::equal(rows, this->rows(), {}, &Row::section, &Row::section);
    if (!keepsRows)
        beginResetModel();
    mutableRows() = std::move(rows);
    const size_t dropped = std::erase_if(m_staged, [this](const auto& entry) {
        return std::ranges::none_of(this->rows(), [&](const Row& row) {
            return row.section == std::get<0>(entry.first) && row.name == std::get<1>(entry.first);
        });
    });
    if (keepsRows)
        emit dataChanged(index(0, 0), index(rowCount() - 1, ColumnCount - 1));
    else
        endResetModel();
    if (dropped > 0)
        emit stagedChanged();
}

InterfaceModel::Cell InterfaceModel::getCellKey(const QModelIndex& index) const
{
    return {rows()[index.row()].section, rows()[index.row()].name, index.column()};
}

QString InterfaceModel::getCurrentText(const Row& row, int column, bool editable)
{
    if (row.isHeading && column == NameColumn)
        return std::array{tr("Inputs"), tr("Outputs"), tr("Symbolic dimensions"),
                          tr("Overridable initializers")}[std::to_underlying(row.section)];
    if (row.isHeading || column == NameColumn)
        return toQt(row.name);
    if (row.section == Section::Symbols)
        return column == ShapeColumn && !editable ? tr("any") : QString();
    if (column == TypeColumn)
        return formatTypeName(row.type);
    const std::optional<Shape> shape = getInnermostShape(row.type);
    if (!editable && row.type.kind != TypeKind::Tensor && shape == Shape())
        return {}; // "scalar" would appear to describe the container
    return editable && shape ? formatEditableShape(*shape) : formatShape(shape);
}

QWidget* CellDelegate::createEditor(QWidget* parent, const QStyleOptionViewItem& /*option*/,
                                    const QModelIndex& index) const
{
    auto* editor = new QLineEdit(parent);
    connect(editor, &QLineEdit::textEdited, this,
            [this, cell = QPersistentModelIndex(index)](const QString& text) { emit typed(cell, text); });
    return editor;
}

void CellDelegate::setModelData(QWidget* editor, QAbstractItemModel* /*model*/, const QModelIndex& index) const
{
    // Opening an editor without modifying it must not copy its shape to the other selected rows.
    if (const auto* line = qobject_cast<QLineEdit*>(editor); line->isModified())
        emit committed(index, line->text());
}

QSize CellDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    QStyleOptionViewItem unbounded = option; // so that the hint covers the unelided shape
    unbounded.rect = {};
    return QStyledItemDelegate::sizeHint(unbounded, index);
}

void CellDelegate::initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const
{
    QStyledItemDelegate::initStyleOption(option, index);
    if (option->rect.isValid() && option->text.contains(u'×'))
        option->text = elideShape(option->text, option->fontMetrics, option->rect.width());
}

void CellDelegate::updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                                        const QModelIndex& index) const
{
    // The columns are narrow, so the editor also covers the adjacent column.
    const int width = editor->parentWidget()->width();
    QRect rect = option.rect;
    rect.setLeft(index.column() == 0 ? 0 : std::min(rect.left(), width * 2 / 5));
    rect.setRight(width - 1);
    editor->setGeometry(rect);
}

} // namespace lapidary
