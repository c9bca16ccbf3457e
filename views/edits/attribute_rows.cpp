#include "views/edits/fields.h"

#include <QRegularExpressionValidator>

namespace lapidary {
namespace {

/// Returns the allowed values of a standard operator's string attribute, which its schema lists only in prose.
QStringList getAllowedAttributeValues(const onnx::NodeProto& node, const std::string& attribute)
{
    static const std::map<std::string, QString> allowedValues{
        {"approximate", "none tanh"},
        {"auto_pad", "NOTSET SAME_UPPER SAME_LOWER VALID"},
        {"direction", "forward reverse bidirectional"},
        {"keep_aspect_ratio_policy", "stretch not_larger not_smaller"},
        {"nearest_mode", "round_prefer_floor round_prefer_ceil floor ceil"},
        {"padding_mode", "zeros border reflection"},
        {"BitShift direction", "LEFT RIGHT"},
        {"DepthToSpace mode", "DCR CRD"},
        {"Pad mode", "constant reflect edge wrap"},
        {"Resize coordinate_transformation_mode",
         "half_pixel half_pixel_symmetric pytorch_half_pixel align_corners asymmetric tf_crop_and_resize"},
        {"Resize mode", "nearest linear cubic"},
        {"RoiAlign mode", "avg max"},
        {"ScatterElements reduction", "none add mul max min"},
        {"ScatterND reduction", "none add mul max min"},
    };
    const auto found = allowedValues.contains(node.op_type() + ' ' + attribute)
                           ? allowedValues.find(node.op_type() + ' ' + attribute)
                           : allowedValues.find(attribute);
    return found == allowedValues.end() || !isDefaultDomain(node.domain()) ? QStringList() : found->second.split(u' ');
}

QString formatAttributeExample(AttributeType type)
{
    using Attribute = onnx::AttributeProto;
    static const std::map<AttributeType, QString> examples{{Attribute::INTS, "1, 1"},
                                                           {Attribute::FLOATS, "0.5, 2"},
                                                           {Attribute::STRINGS, "Tanh, Relu"},
                                                           {Attribute::TENSOR, "int64[2] 1, -1"},
                                                           {Attribute::TYPE_PROTO, "float32[N,4]"}};
    const QString name = toQt(getAttributeTypeName(type));
    return examples.contains(type) ? Tr::tr("%1, such as %2").arg(name, examples.at(type)) : name;
}

QWidget* makeAttributeEditor(const onnx::NodeProto& node, const std::string& name, AttributeType type,
                             const QString& text)
{
    bool fitsInt = false;
    const int number = text.toInt(&fitsInt);
    if (type == onnx::AttributeProto::INT && (fitsInt || text.isEmpty())) {
        const bool isElementType =
            isDefaultDomain(node.domain()) && (name == "to" || name.ends_with("dtype") || name == "output_datatype");
        if (isElementType && number <= getElementTypes().back().type)
            return makeComboBox(toQt(name), listElementTypeNames(), toQt(getElementTypeName(number)));
        QSpinBox* spin = makeSpinBox(number);
        spin->setAccessibleName(toQt(name));
        return spin;
    }
    if (const QStringList allowedValues = getAllowedAttributeValues(node, name);
        type == onnx::AttributeProto::STRING && !allowedValues.isEmpty()) {
        QComboBox* box = makeComboBox(toQt(name), allowedValues);
        box->setEditable(true);
        box->setEditText(text);
        return box;
    }
    QLineEdit* line = makeLineEdit(toQt(name), text, formatAttributeExample(type));
    if (type == onnx::AttributeProto::INT || type == onnx::AttributeProto::INTS)
        line->setValidator(new QRegularExpressionValidator(QRegularExpression(R"([-+\d\s,\[\]]*)"), line));
    return line;
}

} // namespace

AttributeRows::AttributeRows() : m_existingRows(new RowList), m_addedRows(new RowList)
{
    makeColumn(this, {m_existingRows, m_addedRows}, {}, 4);
    connect(m_addedRows, &RowList::changed, m_existingRows, &RowList::changed);
    m_addedRows->addAppendButton(Tr::tr("Add Attribute"), [] {
        QComboBox* type = makeComboBox(Tr::tr("Attribute type"), {});
        QLineEdit* value = makeLineEdit(Tr::tr("Attribute value"));
        connectFieldChanged(type, value, [=] {
            value->setPlaceholderText(formatAttributeExample(getEditableAttributeTypes()[type->currentIndex()]));
        });
        for (const AttributeType each : getEditableAttributeTypes())
            type->addItem(toQt(getAttributeTypeName(each)));
        return RowList::Row{makeLineEdit(Tr::tr("Attribute name"), {}, Tr::tr("Name")), type, value};
    });
}

void AttributeRows::list(const onnx::NodeProto& node, const OperatorSchema& doc)
{
    m_existingRows->clear();
    m_entries.clear();
    for (const OperatorSchema::Attribute& schema : doc.attributes)
        addAttributeRow(node, schema);
    for (const onnx::AttributeProto& attribute : node.attribute()) {
        if (!std::ranges::contains(doc.attributes, attribute.name(), &OperatorSchema::Attribute::name))
            addAttributeRow(node, {attribute.name()});
    }
    m_existingRows->setVisible(!m_entries.empty());
}

void AttributeRows::addAttributeRow(const onnx::NodeProto& node, const OperatorSchema::Attribute& schema)
{
    const onnx::AttributeProto* attribute = findAttribute(node, schema.name);
    // The schema's type takes precedence, so that an attribute of the wrong type can be fixed.
    const AttributeType type =
        schema.type == 0 && attribute ? attribute->type() : static_cast<AttributeType>(schema.type);
    std::optional<QString> text =
        attribute ? formatEditableAttribute(*attribute) : formatAttribute(schema.defaultValue);
    if (!std::ranges::contains(getEditableAttributeTypes(), type))
        text.reset();
    QWidget* editor = text ? makeAttributeEditor(node, schema.name, type, *text)
                           : makeLineEdit(toQt(schema.name), attribute ? formatAttribute(*attribute) : QString(),
                                          toQt(getAttributeTypeName(type)));
    editor->setEnabled(text.has_value());

    QCheckBox* isSet = makeCheckBox(escapeMnemonics(toQt(schema.name)), attribute || (schema.isRequired && text));
    isSet->setAccessibleName(Tr::tr("Set %1").arg(schema.name));

    isSet->setEnabled(attribute || text);
    for (QWidget* widget : {editor, static_cast<QWidget*>(isSet)})
        widget->setToolTip(makePlainToolTip(toQt(schema.description).simplified()));
    connectFieldChanged(editor, isSet, [isSet] { isSet->setChecked(true); });
    m_existingRows->addRow({isSet, editor});
    m_entries.push_back(
        {{schema.name, getAttributeTypeName(type), getFieldText(editor)}, attribute != nullptr, isSet, editor});
}

SetAttributes AttributeRows::computeChanges() const
{
    SetAttributes edit;
    for (const auto& [before, wasSet, isSet, editor] : m_entries) {
        if (wasSet && !isSet->isChecked())
            edit.remove.push_back(before.name);
        else if (isSet->isChecked() && (!wasSet || getFieldText(editor) != before.value))
            edit.set.push_back({before.name, before.type, getFieldText(editor)});
    }
    for (const RowList::Row& row : m_addedRows->rows()) {
        if (!getFieldText(row[0]).isEmpty() || !getFieldText(row[2]).isEmpty())
            edit.set.push_back(
                {getFieldText(row[0]).toStdString(), getFieldText(row[1]).toStdString(), getFieldText(row[2])});
    }
    return edit;
}

} // namespace lapidary
