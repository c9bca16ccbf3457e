#include "views/tensor/options/read_options_fields.h"

#include "model/io/convert/option_text.h"

namespace lapidary {

Result<ReadOptions> RawReadOptions::parsed() const
{
    return catchErrors([&] {
        ReadOptions options;
        if (type != 0)
            options.type = type;
        if (!dims.trimmed().isEmpty())
            options.dims = parseDims(dims);
        if (!rows.trimmed().isEmpty())
            options.table.rows = parseSpan(rows);
        if (!columns.trimmed().isEmpty())
            options.table.columns = parseSpan(columns);
        if (decimalMark != 0)
            options.table.decimalMark = decimalMark;
        return options;
    });
}

ReadFields::ReadFields(QWidget* parent)
    : QObject(parent), m_type(new QComboBox), m_dims(new QLineEdit), m_rows(new QLineEdit), m_columns(new QLineEdit),
      m_decimalMark(new QComboBox)
{
    m_type->addItem(QString(), 0);
    std::vector<ElementInfo> types(std::from_range, getElementTypes());
    std::ranges::stable_sort(types, {}, [](const ElementInfo& info) {
        return std::pair(info.kind == ElementInfo::Kind::Float ? ElementInfo::Kind::Unknown : info.kind, -info.bits);
    });
    for (const ElementInfo& info : types)
        m_type->addItem(toQt(info.name), info.type);
    m_decimalMark->addItem(tr("Automatic"), 0);
    m_decimalMark->addItem(tr("Point"), int{'.'});
    m_decimalMark->addItem(tr("Comma"), int{','});
    m_dims->setToolTip(tr("Such as 1, 3, 224, 224. One dimension may be -1, to be inferred; () is a scalar."));
    for (QLineEdit* span : {m_rows, m_columns}) {
        span->setPlaceholderText(tr("All"));
        span->setToolTip(tr("Counted from 1: 2 alone, 2-5, or 2- to the end"));
    }
    for (const QComboBox* choice : {m_type, m_decimalMark})
        connect(choice, &QComboBox::activated, this, &ReadFields::changed);
    for (const QLineEdit* text : {m_dims, m_rows, m_columns})
        connect(text, &QLineEdit::textEdited, this, &ReadFields::changed);
    for (const Field& field : fields())
        field.widget->setAccessibleName(field.label);
}

QList<ReadFields::Field> ReadFields::fields() const
{
    return {{tr("Element type"), m_type},
            {tr("Dimensions"), m_dims},
            {tr("Rows"), m_rows, true},
            {tr("Columns"), m_columns, true},
            {tr("Decimal mark"), m_decimalMark, true}};
}

RawReadOptions ReadFields::choices() const
{
    return {m_type->currentData().toInt(), m_dims->text(), m_rows->text(), m_columns->text(),
            static_cast<char>(m_decimalMark->currentData().toInt())};
}

void ReadFields::setChoices(const RawReadOptions& choices, TensorFormat form)
{
    const bool lacksTypeInfo = isTable(form) || form == TensorFormat::Raw;
    m_type->setItemText(0, lacksTypeInfo ? tr("Default (float32)") : tr("Unchanged"));
    m_dims->setPlaceholderText(isTable(form) ? tr("Rows × columns") : lacksTypeInfo ? tr("One axis") : tr("Unchanged"));
    m_type->setCurrentIndex(m_type->findData(choices.type));
    m_dims->setText(choices.dims);
    m_rows->setText(choices.rows);
    m_columns->setText(choices.columns);
    m_decimalMark->setCurrentIndex(m_decimalMark->findData(int{choices.decimalMark}));
}

ReadOptionsSection::ReadOptionsSection(QWidget* parent) : Section(tr("Tensor"), parent)
{
    for (const ReadFields::Field& field : m_fields.fields())
        addField(field.label, field.widget);
}

void ReadOptionsSection::setChoices(const RawReadOptions& choices, TensorFormat form)
{
    m_fields.setChoices(choices, form);
    for (const ReadFields::Field& field : m_fields.fields())
        this->form().setRowVisible(field.widget, !field.isForTables || isTable(form));
}

ReadOptionsBar::ReadOptionsBar(TensorFormat form, QWidget* parent) : QToolBar(parent)
{
    setAccessibleName(tr("How to read the file"));
    m_fields.setChoices({}, form);
    for (const ReadFields::Field& field : m_fields.fields()) {
        auto* label = new QLabel(field.label);
        label->setContentsMargins(8, 0, 4, 0);
        field.widget->setMaximumWidth(fontMetrics().height() * (field.isForTables ? 7 : 10));
        for (QWidget* widget : {static_cast<QWidget*>(label), field.widget})
            addWidget(widget)->setVisible(!field.isForTables || isTable(form));
    }
}

} // namespace lapidary
