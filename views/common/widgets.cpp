#include "views/common/widgets.h"

#include "model/base/output_file.h"
#include "model/io/image/image_writer.h"

namespace lapidary {
namespace {

QBoxLayout* fillLayout(QBoxLayout* layout, const QList<LayoutItem>& items, QMargins margins, int spacing)
{
    layout->setContentsMargins(margins);
    layout->setSpacing(spacing);
    for (const LayoutItem& item : items) {
        if (auto* widget = qobject_cast<QWidget*>(item.object))
            layout->addWidget(widget, item.stretch, item.alignment);
        else if (auto* nested = qobject_cast<QLayout*>(item.object))
            layout->addLayout(nested, item.stretch);
        else
            layout->addStretch(item.stretch);
    }
    return layout;
}

} // namespace

QBoxLayout* makeColumn(QWidget* parent, const QList<LayoutItem>& items, QMargins margins, int spacing)
{
    return fillLayout(new QVBoxLayout(parent), items, margins, spacing);
}

QBoxLayout* makeRow(QWidget* parent, const QList<LayoutItem>& items, QMargins margins, int spacing)
{
    return fillLayout(new QHBoxLayout(parent), items, margins, spacing);
}

QWidget* makePanel(const QList<LayoutItem>& items, QMargins margins, int spacing)
{
    return makeColumn(new QWidget, items, margins, spacing)->parentWidget();
}

QSplitter* makeSplitter(Qt::Orientation orientation, const QList<std::pair<QWidget*, int>>& panes, int stretchIndex)
{
    auto* splitter = new QSplitter(orientation);
    QList<int> sizes;
    for (const auto& [pane, size] : panes) {
        splitter->addWidget(pane);
        sizes << size;
    }
    splitter->setStretchFactor(stretchIndex, 1);
    splitter->setSizes(sizes);
    splitter->setChildrenCollapsible(false);
    return splitter;
}

QScrollArea* makeScrollArea(QWidget* content)
{
    auto* area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    area->setWidgetResizable(true);
    area->setWidget(content);
    return area;
}

QAction* makeAction(QObject* owner, const QString& text, const QKeySequence& shortcut,
                    std::function<void()> onTriggered)
{
    return makeAction(owner, text, {}, shortcut, std::move(onTriggered));
}

QAction* makeAction(QObject* owner, const QString& text, const QString& icon, const QKeySequence& shortcut,
                    std::function<void()> onTriggered)
{
    auto* action = new QAction(icon.isEmpty() ? QIcon() : makeThemedIcon(icon), text, owner);
    action->setShortcut(shortcut);
    // Chinese and Japanese append the mnemonic, which a toolbar omits.
    if (const qsizetype mnemonic = text.indexOf("(&"); mnemonic > 0)
        action->setIconText(text.first(mnemonic));
    if (onTriggered)
        QObject::connect(action, &QAction::triggered, owner, std::move(onTriggered));
    return action;
}

QAction* makeSeparator(QObject* owner)
{
    auto* separator = new QAction(owner);
    separator->setSeparator(true);
    return separator;
}

QList<QAction*> makeUndoActions(const QUndoStack& history, QObject* owner)
{
    const auto configure = [](QAction* action, const char* icon, const QString& text, QKeySequence::StandardKey keys) {
        action->setIcon(makeThemedIcon(icon));
        action->setIconText(text);
        action->setToolTip(text); // the default text contains names from the model, which a tooltip could parse as HTML
        action->setShortcuts(keys);
        return action;
    };
    return {configure(history.createUndoAction(owner), "undo", Tr::tr("Undo"), QKeySequence::Undo),
            configure(history.createRedoAction(owner), "redo", Tr::tr("Redo"), QKeySequence::Redo)};
}

QMenu* makePopupMenu(QWidget* parent)
{
    auto* menu = new QMenu(parent);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    return menu;
}

QPushButton* makeButton(const QString& text, QObject* context, std::function<void()> onClicked)
{
    auto* button = new QPushButton(text);
    button->setAutoDefault(false);
    QObject::connect(button, &QPushButton::clicked, context, std::move(onClicked));
    return button;
}

QToolButton* makeToolButton(QAction* action, Qt::ToolButtonStyle style)
{
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setAccessibleName(action->iconText());
    button->setAutoRaise(true);
    button->setToolButtonStyle(style);
    button->setPopupMode(QToolButton::InstantPopup);
    return button;
}

QLabel* makePlainLabel(const QString& text, QMargins margins)
{
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setContentsMargins(margins);
    return label;
}

QLabel* makeHintLabel(const QString& text, QMargins margins)
{
    QLabel* label = makePlainLabel(text, margins);
    label->setWordWrap(true);
    label->setForegroundRole(QPalette::PlaceholderText);
    return label;
}

QLabel* makeMessageLabel(Qt::Alignment alignment)
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::RichText);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setAlignment(alignment);
    label->setMinimumWidth(1);
    return label;
}

QLineEdit* makeLineEdit(const QString& accessibleName, const QString& text, const QString& placeholder)
{
    auto* line = new QLineEdit;
    line->setAccessibleName(accessibleName);
    line->setMaxLength(std::numeric_limits<int>::max()); // a metadata value may contain an entire tokenizer vocabulary
    line->setText(text);
    line->setCursorPosition(0);
    line->setPlaceholderText(placeholder);
    return line;
}

QLineEdit* makeFilterLineEdit(const QString& accessibleName, const QString& placeholder)
{
    class FilterLineEdit : public QLineEdit {
        bool event(QEvent* event) override
        {
            const auto* key = event->type() == QEvent::ShortcutOverride ? static_cast<QKeyEvent*>(event) : nullptr;
            const bool isCommand =
                key && key->modifiers() == Qt::ControlModifier &&
                std::ranges::contains(std::array{Qt::Key_D, Qt::Key_E, Qt::Key_K, Qt::Key_U}, key->key());
            return !isCommand && QLineEdit::event(event);
        }
    };
    QLineEdit* line = new FilterLineEdit;
    line->setAccessibleName(accessibleName);
    line->setPlaceholderText(placeholder);
    line->setClearButtonEnabled(true);
    return line;
}

QString removeMnemonic(QString text)
{
    static const QRegularExpression mnemonic(R"(\(&\w\)|&(?!&))");
    return text.remove(mnemonic);
}

QComboBox* makeComboBox(const QString& accessibleName, const QStringList& choices, const QString& current)
{
    auto* box = new QComboBox;
    box->setAccessibleName(accessibleName);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(8);
    box->addItems(choices);
    box->setCurrentText(current);
    return box;
}

QCheckBox* makeCheckBox(const QString& text, bool isChecked)
{
    auto* box = new QCheckBox(text);
    box->setAccessibleName(QString(text).remove(u'&'));
    box->setChecked(isChecked);
    return box;
}

QSpinBox* makeSpinBox(int value, int minimum, int maximum, const QString& suffix)
{
    auto* box = new QSpinBox;
    box->setRange(minimum, maximum);
    box->setValue(value);
    box->setSuffix(suffix);
    return box;
}

QFont makeDemiBold(QFont font)
{
    font.setWeight(QFont::DemiBold);
    return font;
}

void setUpDelay(QTimer& timer, int milliseconds, std::function<void()> onTimeout)
{
    timer.setSingleShot(true);
    timer.setInterval(milliseconds);
    timer.callOnTimeout(&timer, std::move(onTimeout));
}

QStringList getDroppedPaths(const QMimeData& data)
{
    QStringList paths;
    for (const QUrl& url : data.urls()) {
        if (url.isLocalFile())
            paths << url.toLocalFile();
    }
    return paths;
}

void acceptFiles(QDropEvent& event)
{
    if (!getDroppedPaths(*event.mimeData()).isEmpty()) {
        event.setDropAction(Qt::CopyAction); // with MoveAction, the file manager would delete the file
        event.accept();
    }
}

void releaseFocus(const QWidget& parent)
{
    if (QWidget* focused = QApplication::focusWidget(); parent.isAncestorOf(focused))
        focused->clearFocus();
}

void saveScreenshot(QWidget& widget, const QString& path)
{
    const QImage image = widget.grab().toImage().convertToFormat(QImage::Format_RGB888);
    const auto readRow = [&](std::int64_t row) {
        return std::string(reinterpret_cast<const char*>(image.scanLine(static_cast<int>(row))),
                           static_cast<size_t>(image.width()) * 3);
    };
    StringSink png;
    writePng({.width = image.width(), .height = image.height(), .channels = 3, .filtersRows = false}, readRow, png);
    writeOutputFile(path, FileKind::Report, png.text);
}

} // namespace lapidary
