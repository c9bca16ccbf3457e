#include "views/edits/fields.h"
#include "views/common/list_view.h"

#include <QCompleter>
#include <QListWidget>
#include <QPlainTextEdit>

namespace lapidary {

QLineEdit* makeNameLineEdit(const QString& accessibleName, const QString& text, QAbstractItemModel* names)
{
    QLineEdit* line = makeLineEdit(accessibleName, text);
    auto* completer = new QCompleter(names, line);
    completer->setFilterMode(Qt::MatchContains);
    completer->setCaseSensitivity(Qt::CaseInsensitive);
    line->setCompleter(completer);
    return line;
}

QLabel* makeNameLabel(const QString& name)
{
    QLabel* label = makePlainLabel();
    label->setText(label->fontMetrics().elidedText(name, Qt::ElideMiddle, 280));
    label->setAccessibleName(name);
    label->setToolTip(makePlainToolTip(name));
    return label;
}

QAbstractItemModel* makeValueNameModel(const Model& model, ScopeId scope, QObject* owner)
{
    /// Converts a name only when it is read.
    class ValueNames : public RowModel<std::string_view> {
    public:
        explicit ValueNames(Model model) : RowModel({QString()}), m_model(std::move(model)) {}

    protected:
        QVariant getCellData(const std::string_view& name, int /*column*/, int role) const override
        {
            return role == Qt::DisplayRole || role == Qt::EditRole ? toQt(name) : QVariant();
        }

    private:
        Model m_model; ///< Owns the names.
    };
    const Index& index = model.index();
    std::vector<bool> isVisible(index.scopes().size());
    for (; scope != noId; scope = index.scope(scope).parent)
        isVisible[scope] = true;
    std::vector<std::string_view> names;
    for (const Value& value : index.values()) {
        if (value.isDefined() && isVisible[value.scope])
            names.push_back(value.name);
    }
    auto* list = new ValueNames(model);
    list->setParent(owner);
    list->setRows(std::move(names));
    return list;
}

QStringList listElementTypeNames()
{
    return mapToStrings(getElementTypes(), [&](const ElementInfo& info) { return toQt(info.name); });
}

QString getFieldText(const QWidget* field)
{
    if (const auto* line = qobject_cast<const QLineEdit*>(field))
        return line->text();
    if (const auto* box = qobject_cast<const QComboBox*>(field))
        return box->currentText();
    if (const auto* spin = qobject_cast<const QSpinBox*>(field))
        return QString::number(spin->value());
    if (const auto* text = qobject_cast<const QPlainTextEdit*>(field))
        return text->toPlainText();
    return field->accessibleName();
}

void connectFieldChanged(QWidget* field, QObject* context, const std::function<void()>& changed)
{
    if (const auto* line = qobject_cast<QLineEdit*>(field))
        QObject::connect(line, &QLineEdit::textChanged, context, changed);
    else if (const auto* box = qobject_cast<QComboBox*>(field))
        QObject::connect(box, &QComboBox::currentTextChanged, context, changed);
    else if (const auto* spin = qobject_cast<QSpinBox*>(field))
        QObject::connect(spin, &QSpinBox::valueChanged, context, changed);
    else if (const auto* check = qobject_cast<QCheckBox*>(field))
        QObject::connect(check, &QCheckBox::toggled, context, changed);
    else if (const auto* rows = qobject_cast<RowList*>(field))
        QObject::connect(rows, &RowList::changed, context, changed);
}

RowList::RowList() : m_grid(new QGridLayout)
{
    m_grid->setVerticalSpacing(4);
    makeColumn(this, {m_grid}, {}, 4);
}

void RowList::addRow(Row fields, bool isRemovable)
{
    if (isRemovable) {
        QToolButton* remove = makeToolButton(makeAction(this, tr("Remove this row"), "close", {}, {}));
        remove->defaultAction()->setParent(remove);
        fields << remove;
        connect(remove, &QToolButton::clicked, this, [this, fields] {
            m_rows.removeOne(fields);
            for (QWidget* field : fields) {
                field->hide();
                field->deleteLater();
            }
            emit changed();
        });
    }
    const int row = m_grid->rowCount();
    // By default, a new field is last in the tab order.
    QWidget* before = m_rows.isEmpty() ? this : m_rows.back().back();
    for (int column = 0; column < fields.size(); ++column) {
        QWidget* field = fields[column];
        m_grid->addWidget(field, row, column);
        if (qobject_cast<QLineEdit*>(field) || qobject_cast<QComboBox*>(field))
            m_grid->setColumnStretch(column, 1);
        if (field->focusPolicy() != Qt::NoFocus)
            setTabOrder(std::exchange(before, field), field);
        connectFieldChanged(field, this, [this] { emit changed(); });
    }
    m_rows << fields;
    emit changed();
}

void RowList::addAppendButton(const QString& text, std::function<Row()> make)
{
    QPushButton* button = makeButton(text, this, [this, make = std::move(make)] {
        addRow(make(), true);
        (*std::ranges::find_if(m_rows.back(), &QWidget::focusPolicy))->setFocus();
    });
    static_cast<QBoxLayout*>(layout())->addWidget(button, 0, Qt::AlignLeft);
}

void RowList::clear()
{
    for (const Row& row : std::exchange(m_rows, {}))
        qDeleteAll(row);
}

std::vector<std::string> RowList::columnTexts(int column) const
{
    auto columnTexts = mapToVector(m_rows, [&](const Row& row) { return getFieldText(row[column]).toStdString(); });
    while (!columnTexts.empty() && columnTexts.back().empty())
        columnTexts.pop_back();
    return columnTexts;
}

std::vector<NamedArgument> RowList::settings() const
{
    std::vector<NamedArgument> settings;
    for (const Row& row : m_rows) {
        if (!getFieldText(row[1]).isEmpty())
            settings.push_back({getFieldText(row[0]).toStdString(), getFieldText(row[1])});
    }
    return settings;
}

RowList* makeInputSizeRows(const Index& index)
{
    auto* rows = new RowList;
    const auto add = [&](const QString& name, const QString& placeholder) {
        rows->addRow({makeNameLabel(name), makeLineEdit(Tr::tr("Size of %1").arg(name), {}, placeholder)});
    };
    for (const auto& [symbol, size] : resolveSymbolSizes(index, {}))
        add(toQt(symbol), QString::number(size));
    for (const ValueId id : index.getRequiredInputs()) {
        const std::optional<Shape> shape = getDeclaredShape(index, id);
        if (!shape || !std::ranges::all_of(*shape, &Dim::isKnown))
            add(toQt(index.value(id).name), Tr::tr("Its shape, such as 1,3,224,224"));
    }
    return rows;
}

NameList::NameList(const QString& accessibleName, int features)
    : m_list(new QListWidget), m_isCheckable((features & Check) != 0)
{
    m_list->setAccessibleName(accessibleName);
    m_list->setTextElideMode(Qt::ElideMiddle);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setMaximumHeight(8 * fontMetrics().height());
    setFocusProxy(m_list);
    auto* layout = makeRow(this, {m_list});
    if ((features & Reorder) == 0)
        return;

    m_list->setDragDropMode(QAbstractItemView::InternalMove);
    const auto makeMoveButton = [this](const QString& text, const char* icon, int offset) {
        return makeToolButton(makeAction(this, text, icon, {}, [this, offset] {
            const int row = m_list->currentRow();
            if (row < 0 || row + offset < 0 || row + offset >= m_list->count())
                return;
            m_list->insertItem(row + offset, m_list->takeItem(row));
            m_list->setCurrentRow(row + offset);
        }));
    };
    layout->addLayout(makeColumn(nullptr, {makeMoveButton(Tr::tr("Move up"), "step-up", -1),
                                           makeMoveButton(Tr::tr("Move down"), "step-down", 1), Stretch()}));
}

void NameList::add(const std::string& name, const QString& label, bool isChecked)
{
    auto* item = new QListWidgetItem(label, m_list);
    item->setData(Qt::UserRole, toQt(name));
    if (m_isCheckable)
        item->setCheckState(isChecked ? Qt::Checked : Qt::Unchecked);
}

void NameList::clear()
{
    m_list->clear();
}

std::vector<std::string> NameList::names() const
{
    std::vector<std::string> names;
    for (int row = 0; row < m_list->count(); ++row) {
        if (!m_isCheckable || m_list->item(row)->checkState() == Qt::Checked)
            names.push_back(m_list->item(row)->data(Qt::UserRole).toString().toStdString());
    }
    return names;
}

QString formatNameAndType(const Index& index, ValueId id)
{
    return toQt(index.value(id).name) + "   " + formatType(getDeclaredType(index, id));
}

} // namespace lapidary
