#include "views/tensor/tensor_tool_bar.h"

#include <QActionGroup>

namespace lapidary {

TensorToolBar::TensorToolBar(QWidget* parent)
    : QToolBar(parent), m_index(makeLineEdit(tr("Go to index"), {}, tr("Go to index")))
{
    setAccessibleName(tr("Tensor tools"));
    table = makeToolAction("table", tr("&Table"), tr("Ctrl+1"), tr("Show the values"));
    picture = makeToolAction("picture", tr("&Image"), tr("Ctrl+2"), tr("Show the values as an image"));
    bits = makeToolAction("bits", tr("He&x"), tr("Ctrl+H"), tr("Show each element's bits in hexadecimal"));
    shade = makeToolAction("shade", tr("&Shade"), tr("Ctrl+B"), tr("Colour the cells by value"));
    dequantize = makeToolAction("dequantize", tr("De&quantize"), tr("Ctrl+D"), tr("Apply the scale and zero point"));
    zoomIn = makeToolAction("zoomIn", tr("Zoom I&n"), QKeySequence::ZoomIn, tr("Zoom in"));
    zoomOut = makeToolAction("zoomOut", tr("Zoom &Out"), QKeySequence::ZoomOut, tr("Zoom out"));
    fit = makeToolAction("fit", tr("&Fit"), tr("Ctrl+0"), tr("Show the entire image"));
    copy = makeToolAction("copy", tr("&Copy"), QKeySequence::Copy, tr("Copy the selected cells"));
    goTo = makeToolAction("goTo", tr("&Go to Index"), tr("Ctrl+G"), tr("Go to an element"));
    compare =
        makeToolAction("compare", tr("Compare &With…"), {}, tr("Show it beside a tensor file, with their difference"));
    saveImage = makeToolAction("savePicture", tr("Save I&mage…"), {}, tr("Save the image, as shown, as PNG"));
    saveTensor =
        makeToolAction("saveTensor", tr("Save Tensor &As…"), tr("Ctrl+Shift+S"), tr("Save the values in any format"));
    saveTensor->setIconText(tr("Save As…"));
    saveImage->setIconText(tr("Save Image…"));
    compare->setIconText(tr("Compare…"));
    for (const auto& [action, icon] : {std::pair{table, "table"},
                                       {picture, "picture"},
                                       {zoomIn, "picture-larger"},
                                       {zoomOut, "picture-smaller"},
                                       {fit, "picture-fit"},
                                       {compare, "compare"},
                                       {saveTensor, "save"},
                                       {saveImage, "picture"}})
        action->setIcon(makeThemedIcon(icon));
    for (QAction* action : {table, picture, bits, shade, dequantize})
        action->setCheckable(true);
    auto* modes = new QActionGroup(this);
    modes->addAction(table)->setChecked(true);
    modes->addAction(picture);

    m_index->setToolTip(tr("An index for each axis, such as 0, 2, 15, or one flat index"));
    m_index->setFixedWidth(fontMetrics().height() * 8);
    connect(m_index, &QLineEdit::returnPressed, this, [this] { emit indexTyped(m_index->text()); });
    connect(goTo, &QAction::triggered, m_index, [this] {
        m_index->setFocus();
        m_index->selectAll();
    });

    auto* space = new QWidget;
    space->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    addActions({table, picture});
    addSeparator();
    addWidget(m_index);
    addActions({bits, shade, zoomOut, zoomIn, fit, dequantize});
    addWidget(space);
    addActions({compare, saveImage, saveTensor});
    for (QAction* action : {zoomIn, zoomOut, fit})
        action->setPriority(QAction::LowPriority); // the icon alone
    updateActionVisibility();
}

QAction* TensorToolBar::makeToolAction(const QString& name, const QString& text, const QKeySequence& shortcut,
                                       const QString& tip)
{
    auto* action = new QAction(text, this);
    action->setObjectName(name);
    action->setShortcut(shortcut);
    action->setToolTip(shortcut.isEmpty() ? tip : tr("%1 (%2)").arg(tip, shortcut.toString(QKeySequence::NativeText)));
    return action;
}

void TensorToolBar::updateActionVisibility()
{
    for (QAction* action : {bits, shade, copy})
        action->setVisible(table->isChecked());
    for (QAction* action : {zoomIn, zoomOut, fit, saveImage})
        action->setVisible(picture->isChecked());
}

QList<QAction*> TensorToolBar::getMenuActions(Page::Menu menu) const
{
    using enum Page::Menu;
    return QMap<Page::Menu, QList<QAction*>>{{File, {saveTensor, saveImage}},
                                             {Edit, {copy}},
                                             {View, {table, picture, bits, shade, dequantize, zoomIn, zoomOut, fit}},
                                             {Go, {goTo}},
                                             {Tools, {compare}}}[menu];
}

} // namespace lapidary
