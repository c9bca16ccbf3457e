#include "views/edits/forms.h"

#include "model/edits/interface/adapting_edits.h"
#include "model/edits/interface/port_edits.h"
#include "model/edits/interface/postprocessing.h"
#include "model/io/convert/option_text.h"
#include "model/ir/graph/references.h"

#include <QDoubleSpinBox>
#include <QTabWidget>

namespace lapidary {
namespace {

/// Adds a combo box of `ports`, initialized to the selected value.
QComboBox* addPortComboBox(EditDialog& dialog, const QString& label, const EditSelection& selection,
                           std::span<const ValueId> ports)
{
    return dialog.add(label, makeComboBox({}, selection.index().getNames(ports), selection.valueName()));
}

/// Calls `onTypeChanged` with the type of the selected port, immediately and whenever the selection changes.
void observePortType(QComboBox* choice, const Model& model, const std::function<void(const ValueType&)>& onTypeChanged)
{
    const auto update = [=] {
        const ValueId id = model.index().find(choice->currentText().toStdString());
        onTypeChanged(id == noId ? ValueType() : getDeclaredType(model.index(), id)); // a name need not be valid UTF-8
    };
    connectFieldChanged(choice, choice, update);
    update();
}

} // namespace

NameList* addPortList(EditDialog& dialog, const QString& label, const Index& index, std::span<const ValueId> ports,
                      int features)
{
    auto* list = new NameList(QString(label).remove(u'&'), features);
    for (const ValueId id : ports)
        list->add(std::string(index.value(id).name), formatNameAndType(index, id));
    return dialog.add(label, list);
}

void buildAddOutputForm(EditDialog& dialog, const EditSelection& selection)
{
    const std::string name = selection.valueName().toStdString();
    QLineEdit* type = dialog.addLineEdit(Tr::tr("&Type"), {}, Tr::tr("As inferred, or such as float32[N,64]"));
    RowList* sizes = dialog.add(Tr::tr("Trial run at"), makeInputSizeRows(selection.index()));
    dialog.setRowVisible(sizes, !sizes->rows().isEmpty());
    dialog.addHint(
        Tr::tr("Cannot infer the type of `%1`. Leave the field empty to determine it by a trial run.").arg(name));
    if (isDeclarable(selection.shapes->type(selection.value())) || !selection.shapes->inferred)
        dialog.enableImmediateApply();
    dialog.setEdit([=] {
        AddOutputs edit{.values = {name}, .sizes = sizes->settings()};
        if (!type->text().isEmpty())
            edit.types.push_back({name, type->text()});
        return edit;
    });
}

void buildRemoveOutputForm(EditDialog& dialog, const EditSelection& selection)
{
    QComboBox* output =
        addPortComboBox(dialog, Tr::tr("&Output"), selection, selection.index().scope(mainScope).outputs);
    if (output->currentText() == selection.valueName())
        dialog.enableImmediateApply();
    dialog.setEdit([=] { return RemoveOutputs{{output->currentText().toStdString()}}; });
}

void buildRemoveInputForm(EditDialog& dialog, const EditSelection& selection)
{
    QComboBox* input = addPortComboBox(dialog, Tr::tr("&Input"), selection, selection.index().getRequiredInputs());
    if (input->currentText() == selection.valueName())
        dialog.enableImmediateApply();
    dialog.setEdit([=] { return RemoveInputs{{input->currentText().toStdString()}}; });
}

void buildReorderForm(EditDialog& dialog, const EditSelection& selection)
{
    const Index& index = selection.index();
    NameList* inputs = addPortList(dialog, Tr::tr("&Inputs"), index, index.getRequiredInputs(), NameList::Reorder);
    NameList* outputs =
        addPortList(dialog, Tr::tr("&Outputs"), index, index.scope(mainScope).outputs, NameList::Reorder);
    dialog.addHint(Tr::tr("Drag a row, or move it with the arrows."));
    dialog.setEdit([=, before = ReorderPorts{inputs->names(), outputs->names()}] {
        ReorderPorts edit;
        if (inputs->names() != before.inputs)
            edit.inputs = inputs->names();
        if (outputs->names() != before.outputs)
            edit.outputs = outputs->names();
        return edit;
    });
}

void buildCastForm(EditDialog& dialog, const EditSelection& selection)
{
    std::vector<ValueId> ports = selection.index().getRequiredInputs();
    ports.append_range(selection.index().scope(mainScope).outputs);
    QComboBox* port = addPortComboBox(dialog, Tr::tr("&Input or output"), selection, ports);
    QComboBox* type = dialog.add(Tr::tr("&Element type"), makeComboBox({}, listElementTypeNames()));
    dialog.addHint(Tr::tr("A Cast node is added; the rest of the graph is unchanged."));
    observePortType(port, selection.model, [type](const ValueType& portType) {
        type->setCurrentText(toQt(getElementTypeName(portType.element)));
    });
    dialog.setEdit([=] { return CastPort{port->currentText().toStdString(), type->currentText()}; });
}

void buildLayoutForm(EditDialog& dialog, const EditSelection& selection)
{
    QComboBox* input = addPortComboBox(dialog, Tr::tr("&Input"), selection, selection.index().getRequiredInputs());
    QComboBox* layout = dialog.add(Tr::tr("&Switch"), makeComboBox({}, {Tr::tr("NCHW to NHWC"), Tr::tr("NHWC to NCHW"),
                                                                        Tr::tr("CHW to HWC"), Tr::tr("HWC to CHW")}));
    QLabel* hint = dialog.addHint({});
    observePortType(input, selection.model, [=](const ValueType& type) {
        const Shape shape = type.shape.value_or(Shape());
        const bool isChannelsLast = inferChannelAxis(shape) == std::ssize(shape) - 1;
        layout->setCurrentIndex((isChannelsLast ? 1 : 0) + (shape.size() == 3 ? 2 : 0));
        hint->setText(Tr::tr("The current type is %1. A Transpose is added, or an inverse Transpose is removed.")
                          .arg(formatType(type)));
    });
    dialog.setEdit([=] {
        return SwitchLayout{input->currentText().toStdString(), layout->currentIndex() % 2 == 0,
                            layout->currentIndex() < 2};
    });
}

void buildPreprocessingForm(EditDialog& dialog, const EditSelection& selection)
{
    const QList<QStringList> presets{
        {Tr::tr("None"), {}, {}, {}},
        {Tr::tr("0…255 to 0…1"), "1/255", {}, {}},
        {Tr::tr("0…255 to −1…1"), "1/255", "0.5", "0.5"},
        {Tr::tr("ImageNet, from 0…255"), "1/255", "0.485, 0.456, 0.406", "0.229, 0.224, 0.225"}};
    QComboBox* input = addPortComboBox(dialog, Tr::tr("&Input"), selection, selection.index().getRequiredInputs());
    QComboBox* preset = dialog.add(Tr::tr("&Preset"), makeComboBox({}, {}));
    const std::array lines{dialog.addLineEdit(Tr::tr("&Scale"), {}, "1"), dialog.addLineEdit(Tr::tr("&Mean"), {}, "0"),
                           dialog.addLineEdit(Tr::tr("&Deviation"), {}, "1")};
    auto* axis = dialog.add(Tr::tr("Channel a&xis"), new QSpinBox);
    QCheckBox* reverse = dialog.addCheckBox(Tr::tr("&Reverse the channels, as from BGR to RGB"));
    QCheckBox* bytes = dialog.addCheckBox(Tr::tr("Take &uint8"));
    QComboBox* resize =
        dialog.add(Tr::tr("Resi&ze"), makeComboBox({}, {Tr::tr("None"), Tr::tr("Stretch an image of any size"),
                                                        Tr::tr("Letterbox an image of any size")}));
    QLineEdit* padValue = dialog.addLineEdit(Tr::tr("Pad &value"), {}, "114");
    padValue->setEnabled(false);
    connectFieldChanged(resize, padValue, [=] { padValue->setEnabled(resize->currentIndex() == 2); });
    dialog.addHint(Tr::tr("The model will compute (x × scale − mean) / deviation. Enter one number per field, or one "
                          "per channel in the graph's channel order."));

    for (const QStringList& each : presets)
        preset->addItem(each.front());
    connectFieldChanged(preset, preset, [=] {
        for (size_t line = 0; line < lines.size(); ++line)
            lines[line]->setText(presets[preset->currentIndex()][line + 1]);
    });
    observePortType(input, selection.model, [axis](const ValueType& type) {
        const Shape shape = type.shape.value_or(Shape());
        axis->setRange(0, std::max(0, static_cast<int>(shape.size()) - 1));
        axis->setValue(inferChannelAxis(shape));
    });
    dialog.setEdit([=] {
        const std::vector<double> pad = parseNumbers(padValue->text());
        return AddPreprocessing{input->currentText().toStdString(),
                                bytes->isChecked(),
                                reverse->isChecked(),
                                parseNumbers(lines[0]->text()),
                                parseNumbers(lines[1]->text()),
                                parseNumbers(lines[2]->text()),
                                axis->value(),
                                std::array{"", "stretch", "letterbox"}[resize->currentIndex()],
                                pad.empty() ? std::nullopt : std::optional(pad.front())};
    });
}

void buildPostprocessingForm(EditDialog& dialog, const EditSelection& selection)
{
    const AddPostprocessing defaults;
    const std::vector<ValueId>& outputs = selection.index().scope(mainScope).outputs;
    const auto makeThresholdBox = [](double value) {
        auto* box = new QDoubleSpinBox;
        box->setDecimals(3);
        box->setRange(0, 1);
        box->setSingleStep(0.05);
        box->setValue(value);
        return box;
    };
    QComboBox* output = addPortComboBox(dialog, Tr::tr("&Output"), selection, outputs);
    dialog.addTab(Tr::tr("Detections"));
    QComboBox* order =
        dialog.add(Tr::tr("&Layout"), makeComboBox({}, {Tr::tr("Channels, then anchors, as in YOLOv8"),
                                                        Tr::tr("Anchors, then channels, as in YOLOv5")}));
    QComboBox* scores = dialog.add(Tr::tr("Class &scores"), makeComboBox({}, QStringList(Tr::tr("After each box")) +
                                                                                 selection.index().getNames(outputs)));
    QCheckBox* objectness = dialog.addCheckBox(Tr::tr("An ob&jectness precedes the class scores"));
    QCheckBox* sigmoid = dialog.addCheckBox(Tr::tr("The scores are lo&gits"));
    QCheckBox* corners = dialog.addCheckBox(Tr::tr("Boxes are co&rners, not centre and extent"));
    QSpinBox* classCount = dialog.add(Tr::tr("Class co&unt"), makeSpinBox(0, 0));
    classCount->setSpecialValueText(Tr::tr("All remaining channels"));
    QLineEdit* boxScale = dialog.addLineEdit(Tr::tr("&Box scale"), {}, Tr::tr("Width, height, if boxes are fractions"));
    const QDoubleSpinBox* scoreThreshold =
        dialog.add(Tr::tr("Score &threshold"), makeThresholdBox(defaults.scoreThreshold));
    const QDoubleSpinBox* iouThreshold = dialog.add(Tr::tr("&IoU threshold"), makeThresholdBox(defaults.iouThreshold));
    const QSpinBox* maxCount = dialog.add(Tr::tr("&Detections at most"), makeSpinBox(defaults.maxDetectionCount, 1));
    const QCheckBox* agnostic = dialog.addCheckBox(Tr::tr("Suppress overlaps &across classes"));
    dialog.addTab(Tr::tr("Best classes"));
    const QSpinBox* count = dialog.add(Tr::tr("&Count"), makeSpinBox(defaults.classCount, 1));
    const QCheckBox* softmax = dialog.addCheckBox(Tr::tr("Apply a soft&max first"));
    auto* tabs = dialog.findChild<QTabWidget*>();
    observePortType(output, selection.model, [=](const ValueType& type) {
        const Shape shape = type.shape.value_or(Shape());
        tabs->setCurrentIndex(shape.size() == 3 ? 0 : 1);
        order->setCurrentIndex(suggestsAnchorsFirst(shape) ? 1 : 0);
    });
    dialog.setEdit([=] {
        const DetectorLayout layout{order->currentIndex() == 0 ? "channels-anchors" : "anchors-channels",
                                    objectness->isChecked(),
                                    corners->isChecked(),
                                    scores->currentIndex() == 0 ? "" : scores->currentText().toStdString(),
                                    parseNumbers(boxScale->text()),
                                    sigmoid->isChecked(),
                                    classCount->value() == 0 ? std::nullopt : std::optional(classCount->value())};
        return AddPostprocessing{tabs->currentIndex() == 0 ? "nms" : "top-k",
                                 output->currentText().toStdString(),
                                 scoreThreshold->value(),
                                 iouThreshold->value(),
                                 maxCount->value(),
                                 agnostic->isChecked(),
                                 layout,
                                 count->value(),
                                 softmax->isChecked()};
    });
}

} // namespace lapidary
