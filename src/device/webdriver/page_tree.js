// Turns the page into the widget tree of an Android dump: what shows in the
// window, clipped, in the screenshot's pixels. A modal dialog is a window of its
// own, and what lies under a sheet or a menu is left out.

window.screenproofWatch.tree = () => {
  const watch = window.screenproofWatch;
  const FAR = 1e6;
  const MOST_ELEMENTS = 50000;
  const DEEPEST = 80;
  const CONTROLS = 'a[href], button, summary, select, label[for], [onclick],' +
      'input:is([type=button], [type=submit], [type=reset], [type=image],' +
      '[type=checkbox], [type=radio], [type=file], [type=color], [type=range]),' +
      ['button', 'link', 'menuitem', 'tab', 'option', 'checkbox', 'switch', 'radio']
          .map((role) => `[role=${role}]`).join();
  const FIELDS = 'input, textarea, [contenteditable=""], [contenteditable=true]';
  const PICTURES = 'img, svg, canvas, video, [role=img]';
  const LISTS = 'ul, ol, tbody, [role=list], [role=listbox], [role=feed], [role=tree]';
  const NOTICES = /\b(toast|snackbar|flash|alert|success|notification)\b/i;
  const MENUS = /\b(menu|listbox|tooltip|popup|popover|dropdown)\b/i;
  // The drawing orders of what does not scroll with the page, and of menus.
  const [STAYS, FLOATS] = [1, 2];
  // Any other fact is false where it is left out.
  const scrollFacts = (element, box) => ({
    ...namesBeyond(element, box),
    'scrolled': Math.round(element.scrollTop),
    'more-above': element.scrollTop >= 1,
    'more-below': element.scrollTop + element.clientHeight + 1 < element.scrollHeight,
  });
  const FALSE_IS_SAID = new Set(['enabled', 'showing-hint', 'more-above', 'more-below']);
  const INPUT_TYPES = {number: 2, tel: 3, email: 0x21, url: 0x11,
    password: 0x81, date: 0x14, time: 0x24, 'datetime-local': 4};

  // Boxes are [left, top, right, bottom] in the top window's CSS pixels.
  const meet = (a, b) => [Math.max(a[0], b[0]), Math.max(a[1], b[1]),
    Math.min(a[2], b[2]), Math.min(a[3], b[3])];
  const around = (a, b) => [Math.min(a[0], b[0]), Math.min(a[1], b[1]),
    Math.max(a[2], b[2]), Math.max(a[3], b[3])];
  const shows = (box) => box[2] - box[0] > 1.5 && box[3] - box[1] > 1.5;
  const area = (box) => shows(box) ? (box[2] - box[0]) * (box[3] - box[1]) : 0;
  const boxOf = (thing, [x, y]) => {
    const box = thing.getBoundingClientRect();
    return [box.left + x, box.top + y, box.right + x, box.bottom + y];
  };
  const seen = window.visualViewport;
  const view = [seen.offsetLeft, seen.offsetTop, seen.offsetLeft + seen.width,
    seen.offsetTop + seen.height];
  const styles = new Map();
  const styleOf = (element) => styles.get(element) ?? styles.set(element, getComputedStyle(element)).get(element);
  const shadowOf = (element) => element.shadowRoot ?? watch.shadows.get(element);
  const parentOf = (node) => node.assignedSlot ?? node.parentElement ?? node.parentNode?.host;
  const holds = (outer, node) => {
    while (node && node !== outer) node = parentOf(node);
    return !!node;
  };
  const childrenOf = (element) => {
    const assigned = element.assignedNodes?.({flatten: true});
    return assigned?.length ? assigned : [...(shadowOf(element) ?? element).childNodes];
  };
  // Without the glyphs of icon fonts.
  const tidy = (text) => (text ?? '').replace(/[\ue000-\uf8ff]/g, '').replace(/\s+/g, ' ').trim();
  const classesOf = (element) => element.getAttribute('class') ?? '';

  // A frame has a watch of its own.
  const hasListener = (element) => element.ownerDocument.defaultView.screenproofWatch?.tappable.has(element);
  const isControl = (element, style) => element.matches(CONTROLS) ||
      (style.cursor === 'pointer' && styleOf(parentOf(element) ?? element).cursor !== 'pointer');
  const isPlainInline = (node) => {
    if (node.nodeType !== Node.ELEMENT_NODE) return true;
    const style = styleOf(node);
    return style.display === 'inline' && style.visibility === 'visible' && style.opacity !== '0' && !idOf(node) &&
        !node.matches(`${FIELDS}, ${PICTURES}, iframe, slot`) && !shadowOf(node) &&
        !isControl(node, style) && !hasListener(node) &&
        [...node.childNodes].every(isPlainInline);
  };

  const nameOf = (element) => tidy(
      (element.getAttribute('aria-labelledby') ?? '').split(' ')
          .map((id) => element.getRootNode().getElementById?.(id)?.textContent ?? '').join(' ')) ||
      tidy(element.getAttribute('aria-label') ?? element.getAttribute('alt') ?? element.getAttribute('title'));

  // The names of the nearest buttons above and below a scroller's box, but for those of its rows.
  const namesBeyond = (scroller, box) => {
    const MOST_NAMES = 40;
    const names = [new Set(), new Set()];
    for (const button of scroller.querySelectorAll('button, [role=button], input[type=submit], a[href]')) {
      const {top, bottom, width} = button.getBoundingClientRect();
      const side = bottom <= box[1] + 2 ? 0 : top >= box[3] - 2 ? 1 : -1;
      if (side < 0 || width === 0 || names[side].size >= MOST_NAMES || button.closest('tbody, article')) continue;
      const name = tidy(button.value && button.matches('input') ? button.value : button.textContent) || nameOf(button);
      if (name && name.length <= 40) names[side].add(name);
    }
    return {'buttons-above': [...names[0]].join('\n'), 'buttons-below': [...names[1]].join('\n')};
  };

  // Generated ids differ from load to load.
  const idOf = (element) => element.getAttribute('data-testid') ?? ['id', 'name']
      .map((name) => element.getAttribute(name))
      .find((id) => id && !/\d{3}|[:\s/]/.test(id)) ?? '';

  // Whether a dialog, a drawer or a menu lies over the middle of a box.
  const isUnderSheet = (element, box, origin) => {
    const x = (box[0] + box[2]) / 2 - origin[0];
    const y = (box[1] + box[3]) / 2 - origin[1];
    let hit = element.ownerDocument.elementFromPoint(x, y);
    for (let inner; hit && (inner = shadowOf(hit)?.elementFromPoint(x, y)) && inner !== hit;) hit = inner;
    if (holds(element, hit)) return false;
    for (let at = hit; at && !holds(at, element); at = parentOf(at)) {
      if (/fixed|absolute|sticky/.test(styleOf(at).position) &&
          (area(meet(boxOf(at, origin), view)) * 8 > area(view) ||
           at.querySelectorAll(CONTROLS).length > 1 || NOTICES.test(classesOf(at))))
        return true;
    }
    return false;
  };

  // Text that wraps shares its first and last line with its neighbours. Its box
  // is then that of the lines between, or else of its longest piece.
  const flowingBox = (thing, origin, sharesFirst, sharesLast) => {
    const lines = [];
    for (const piece of sharesFirst || sharesLast ? thing.getClientRects() : []) {
      const box = boxOf({getBoundingClientRect: () => piece}, origin);
      if (shows(box))
        lines.push(lines.at(-1)?.[3] > (box[1] + box[3]) / 2 ? around(lines.pop(), box) : box);
    }
    if (lines.length < 2) return boxOf(thing, origin);
    const own = lines.slice(Number(sharesFirst), lines.length - Number(sharesLast));
    return own.length > 0 ? own.reduce(around) : lines.reduce((a, b) => area(b) > area(a) ? b : a);
  };
  const isInline = (node) => node?.nodeType === Node.ELEMENT_NODE && styleOf(node).display.startsWith('inline');

  // `clip` is what shows. `cut` is the part of that which no scrolling moves.
  const textWidget = (element, run, space) => {
    const range = element.ownerDocument.createRange();
    range.setStartBefore(run[0]);
    range.setEndAfter(run.at(-1));
    const text = tidy(run.map((node) => node.nodeType === Node.COMMENT_NODE ? '' :
      node.tagName === 'BR' ? ' ' : node.textContent).join(''));
    const within = styleOf(element).display === 'inline';
    const frame = flowingBox(range, space.origin, within || isInline(run[0].previousSibling),
        within || isInline(run.at(-1).nextSibling));
    const box = meet(frame, space.clip);
    if (!text || !shows(box) || isUnderSheet(element, box, space.origin)) return [];
    const style = styleOf(element);
    // A line's box is higher than its glyphs.
    const spare = parseFloat(style.fontSize) / 5;
    const glyphs = [frame[0], frame[1] + spare, frame[2], frame[3] - spare].map((side, i) =>
      Math.abs(space.cut[i] - space.clip[i]) < 1 && !space.elides ? side : meet(box, [
        frame[0], frame[1] + spare, frame[2], frame[3] - spare])[i]);
    return [{kind: 'TextView', text, box, element, children: [], facts: {
      'text-frame': glyphs, 'text-clip': box, 'drawing-order': space.layer,
      'ellipsized': space.elides && (frame[2] > space.cut[2] + 1 || frame[3] > space.cut[3] + spare),
    }}];
  };

  const spareOf = (element, axis) =>
    axis ? element.scrollHeight - element.clientHeight : element.scrollWidth - element.clientWidth;

  // A code editor or a virtual grid moves its content by script, as an empty box beside it is scrolled.
  const hasOwnScrollBar = (element, axis) => [...element.parentElement?.children ?? []].some((bar) =>
    bar !== element && /auto|scroll/.test(styleOf(bar)[axis ? 'overflowY' : 'overflowX']) && !tidy(bar.textContent) &&
    spareOf(bar, axis) > 1);

  const innerSpace = (element, style, box, outer) => {
    const inner = {...outer, clip: [...outer.clip], cut: [...outer.cut], scrolls: [false, false]};
    // The root's overflow is the window's.
    if (element.matches('html') || style.display === 'inline' ||
        (element.matches('body') && styleOf(element.parentElement).overflow === 'visible'))
      return inner;
    [style.overflowX, style.overflowY].forEach((overflow, axis) => {
      if (overflow === 'visible') return;
      const spare = spareOf(element, axis);
      const scrolls = inner.scrolls[axis] = /auto|scroll/.test(overflow) && spare > 1;
      inner.clip[axis] = Math.max(inner.clip[axis], box[axis]);
      inner.clip[axis + 2] = Math.min(inner.clip[axis + 2], box[axis + 2]);
      const moves = scrolls || (spare > 1 && hasOwnScrollBar(element, axis));
      inner.cut[axis] = moves ? -FAR : Math.max(inner.cut[axis], box[axis]);
      inner.cut[axis + 2] = moves ? FAR : Math.min(inner.cut[axis + 2], box[axis + 2]);
      inner.elides = style.textOverflow === 'ellipsis' || style.webkitLineClamp !== 'none';
    });
    if (style.position !== 'static' || style.transform !== 'none') inner.anchor = inner;
    return inner;
  };

  const isCard = (element) => element.matches('article') ||
      [...element.classList].some((name) => /(^|[-_])(item|card|entry|tile|post)$/i.test(name));
  const areAlike = (a, b) => a.tagName === b.tagName && a.classList[0] === b.classList[0] &&
      [...a.classList].filter((name) => b.classList.contains(name)).length * 2 >=
          Math.max(a.classList.length, b.classList.length);
  // A bar of links or a menu is no list of data.
  const isCommand = (row) => row.facts.clickable ? row.children.length === 0 :
    row.children.length === 1 && isCommand(row.children[0]);

  // Gathers into a list the children that are stacked and alike, also with
  // those that are out of sight, unless they are a form.
  const groupRows = (element, children) => {
    const isRow = ({top, acts, hasText, holdsList}) => top && acts && hasText && !holdsList &&
        !top.matches('p, button, label, form, nav, header, footer') &&
        !styleOf(top).display.startsWith('inline') && top.offsetWidth * 2 > element.offsetWidth &&
        (isCard(top) || childrenOf(element).some((other) => other !== top && other.tagName &&
            areAlike(other, top) && other.offsetHeight > 0 &&
            Math.abs(other.offsetTop - top.offsetTop) >= Math.min(other.offsetHeight, top.offsetHeight)));
    const first = children.findIndex(isRow);
    if (first < 0) return children;
    const last = children.findLastIndex(({top}) => top && areAlike(top, children[first].top));
    const rows = children.slice(first, last + 1);
    if (rows.some((row) => row.holdsList) || rows.every(isCommand) ||
                (rows.filter((row) => row.hasField).length >= Math.min(2, rows.length / 2) && !isCard(rows[0].top)))
      return children;
    const box = rows.map((row) => row.box).reduce(around);
    return children.toSpliced(first, rows.length, {kind: 'ListView', box, children: rows, facts: {},
      acts: true, hasText: true, holdsList: true, hasField: rows.some((row) => row.hasField)});
  };

  // Old pages put a field's name before it, with no label element.
  const wordsBefore = (element) => {
    let at = element.previousSibling;
    while (at && !tidy(at.textContent) && !at.matches?.(FIELDS)) at = at.previousSibling;
    const words = at?.matches?.(`${FIELDS}, ${CONTROLS}`) ? '' : tidy(at?.textContent);
    return words.length <= 30 ? words : '';
  };

  const isForSearch = (element) => element.type === 'search' || element.name === 'q' ||
      !!element.closest('search, [role=search], [role=searchbox]') ||
      /search|filter/i.test(['id', 'class', 'name'].map((name) => element.form?.getAttribute(name)).join());

  const fieldFacts = (element, widget) => {
    const value = element.value ?? element.innerText;
    const password = element.type === 'password';
    const style = styleOf(element);
    const room = element.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
    const takesFraction = element.inputMode === 'decimal' || (element.type === 'number' && /any|\./.test(element.step));
    widget.kind = element.matches('[list], [role=combobox], [aria-autocomplete]') ? 'AutoComplete.EditText' : 'EditText';
    widget.text = password ? '•'.repeat(value.length) : value;
    const hint = tidy(element.labels?.[0]?.textContent) || widget.name || tidy(element.placeholder) ||
        wordsBefore(element);
    Object.assign(widget.facts, {
      password, 'showing-hint': false,
      'hint': isForSearch(element) && !/search/i.test(hint) ? tidy('Search ' + hint) : hint,
      'input-type': takesFraction ? 0x2002 : element.inputMode === 'numeric' ? 2 :
        INPUT_TYPES[element.type] ?? (element.tagName === 'INPUT' ? 1 : 0x20001),
      'max-text-length': element.maxLength > 0 ? element.maxLength : '',
      'error': element.matches(':user-invalid') ? element.validationMessage : '',
      'hidden-chars': Number(room < parseFloat(style.fontSize) * 1.2 && style.opacity !== '0' &&
          !(element.maxLength > 0 && element.maxLength < 3)),
    });
    widget.name = '';
  };

  let visited = 0;
  // The left sides of the controls beyond the window that no scrolling reaches.
  const stranded = new Set();
  // The widest thing in a dialog that scrolls both ways, and its room.
  let sideways = [1, 1];
  const widgetsOf = (element, outer) => {
    const style = styleOf(element);
    if (++visited > MOST_ELEMENTS) throw new Error(`The page has over ${MOST_ELEMENTS} elements.`);
    if (style.display === 'none' || (style.opacity === '0' && !element.matches(FIELDS)) ||
        (style.display !== 'contents' && !element.checkVisibility()) || /^rect\((0|1)px/.test(style.clip))
      return [];
    const space = {...outer, ...(style.position === 'fixed' ? outer.fixed :
      style.position === 'absolute' ? {clip: outer.anchor.clip, cut: outer.anchor.cut} : {})};
    if (/fixed|sticky/.test(style.position)) space.layer ||= STAYS;
    if (/fixed|absolute/.test(style.position) && MENUS.test(`${element.role} ${classesOf(element)}`))
      space.layer = FLOATS;
    const whole = flowingBox(element, space.origin, style.display === 'inline', style.display === 'inline');
    const inner = innerSpace(element, style, whole, space);
    const visible = style.visibility === 'visible';
    const control = visible && isControl(element, style);
    const field = element.matches(FIELDS) && !element.matches(CONTROLS);
    const picture = element.matches(PICTURES);
    const notice = element.matches('[role=alert], [role=status]') ||
        (!control && area(whole) * 4 < area(view) && NOTICES.test(classesOf(element)) &&
         !/\b(btn|button)\b/.test(classesOf(element)));
    inner.inNotice ||= notice;

    let children = [];
    if (element.contentDocument?.body) {
      const origin = [whole[0] + element.clientLeft, whole[1] + element.clientTop];
      const frame = {origin, clip: meet(whole, space.clip), cut: [-FAR, -FAR, FAR, FAR]};
      inner.scrolls[1] = element.scrolling !== 'no' &&
          element.contentDocument.scrollingElement?.scrollHeight > element.clientHeight + 1;
      children = widgetsOf(element.contentDocument.body, {...frame, anchor: frame, fixed: frame});
    } else if (!field && !picture && !element.matches('select')) {
      let run = [];
      for (const child of [...childrenOf(element), null]) {
        if (child && isPlainInline(child) && (run.length === 0 || run[0].parentNode === child.parentNode)) {
          run.push(child);
          continue;
        }
        if (run.length > 0 && visible) children.push(...textWidget(element, run, inner));
        run = [];
        if (child?.nodeType !== Node.ELEMENT_NODE) continue;
        for (const widget of widgetsOf(child, inner)) children.push({...widget, top: child});
      }
    }

    let box = meet(whole, space.clip);
    const shown = visible && shows(box);
    const list = !inner.inNotice && !control && element.matches(LISTS) &&
        children.filter(isCommand).length * 2 < children.length;
    if (!inner.inNotice && !control && !element.matches(`${LISTS}, tr`)) children = groupRows(element, children);
    // A listener on a large element is there for what it holds.
    const taps = shown && (control || (hasListener(element) && !list && !inner.scrolls[1] &&
        !element.matches('html, body') && !element.querySelector(`${LISTS}, input[type=text], input:not([type])`) &&
        !children.some((child) => child.holdsList) && area(box) * 4 < area(view)));
    const scrolls = inner.scrolls.includes(true);
    if (control && shows(whole) && whole[0] >= Math.max(view[2], space.cut[2]) - 2) stranded.add(whole[0]);
    if (!inner.scrolls.includes(false) && element.clientWidth * 4 > seen.width * 3)
      sideways = [element.scrollWidth, element.clientWidth];
    if (children.length === 0 && (!shown || !(taps || field || picture || inner.scrolls[1]) ||
        isUnderSheet(element, box, space.origin)))
      return [];
    const isRow = element.matches('li, tr, article, [role=listitem], [role=row]');
    const isText = children.length === 1 && children[0].element === element;
    if (isText && (notice || !(taps || list || scrolls || isRow))) children[0].id = idOf(element);
    if (children.length === 1 && !taps && !list && !scrolls && !isRow && !notice && (isText || !idOf(element)))
      return children;
    if (children.length > 0 && !scrolls && !taps)
      box = children.reduce((all, child) => around(all, child.box), shown ? box : children[0].box);

    const widget = {
      kind: list ? 'ListView' : inner.scrolls[1] ? 'ScrollView' : scrolls ? 'HorizontalScrollView' :
        picture ? 'ImageView' : 'FrameLayout',
      box, element, children, text: '', name: nameOf(element),
      id: notice ? 'snackbar_text' : idOf(element),
      acts: taps || isRow || children.some((child) => child.acts),
      hasText: children.some((child) => child.text || child.hasText),
      hasField: field || element.matches('select') || children.some((child) => child.hasField),
      holdsList: (list && box[3] - box[1] > 60 && !!element.querySelector(CONTROLS)) || children.some((child) => child.holdsList),
      facts: {
        'clickable': taps || field, 'scrollable': scrolls, 'drawing-order': space.layer,
        'long-clickable': element.matches('a[href]:not([href=""], [href="#"], [href^=javascript], [data-method])'),
        'enabled': !element.matches(':disabled, [aria-disabled=true], input[readonly]'),
        'focused': element.matches(':focus') || element.getRootNode().activeElement === element,
        'selected': element.matches('[aria-selected=true], [aria-current]:not([aria-current=false])'),
        'checkable': element.matches('[type=checkbox], [type=radio], [aria-checked]'),
        'checked': element.matches(':checked, [aria-checked=true]'),
        ...(inner.scrolls[1] && !element.contentDocument ? scrollFacts(element, box) : {}),
      },
    };
    if (field) {
      fieldFacts(element, widget);
    } else if (widget.facts.checkable) {
      widget.kind = element.matches('[type=radio], [role=radio]') ? 'RadioButton' : 'CheckBox';
      widget.name ||= tidy(element.labels?.[0]?.textContent);
      widget.facts.error = element.matches(':user-invalid') ? element.validationMessage : '';
    } else if (element.matches('select')) {
      widget.kind = element.multiple ? 'Multiple.Spinner' : 'Spinner';
      widget.name = tidy(element.selectedOptions[0]?.label);
      Object.assign(widget.facts, {'hint': tidy(element.labels?.[0]?.innerText.split('\n')[0]) || nameOf(element) || wordsBefore(element),
        'error': element.matches(':user-invalid') ? element.validationMessage : ''});
    } else if (element.matches('[type=range]')) {
      widget.kind = 'SeekBar';
      widget.facts['range-value'] = element.value;
    } else if (element.matches('input')) {
      Object.assign(widget, {kind: 'Button', hasText: true, text: element.value || element.type});
      Object.assign(widget.facts, {'text-frame': box, 'text-clip': box});
    } else if (taps && children.length === 1 && children[0].text && !children[0].acts) {
      Object.assign(widget, {text: children[0].text, children: [],
        kind: element.matches('button, [role=button]') ? 'Button' : 'TextView'});
      // The icon beside a word of the app's own may say what that does.
      widget.name ||= [...element.querySelectorAll('i, span, svg')].slice(0, 3).map(classesOf).join(' ')
          .match(/\b(?:fa|bi|icon|mdi|glyphicon|lucide)-(plus|trash|edit|search)\b/)?.[1] ?? '';
      Object.assign(widget.facts, children[0].facts);
      if (style.display === 'inline') widget.box = children[0].box;
    } else if (taps && !widget.hasText && !children.some((child) => child.acts)) {
      // An icon. Its classes often are all that names it.
      const parts = [element, ...element.querySelectorAll('*')].slice(0, 4);
      widget.kind = 'ImageButton';
      widget.name ||= parts.map(nameOf).find(Boolean) ?? tidy(element.textContent);
      const goal = element.pathname === location.pathname ? element.hash : element.pathname?.replace(/\.\w+$/, '');
      widget.id ||= widget.name ? '' : goal?.match(/[a-z-]+$/i)?.[0] ?? parts.map(classesOf).join(' ').split(/\s+/)
          .filter((name) => name && !/[\d:/]/.test(name)).slice(0, 6).join('_');
      widget.children = [];
    }
    if (element.matches('a[href]') && (element.hasAttribute('download') ||
        (element.hostname !== location.hostname && element.protocol !== 'javascript:')))
      widget.kind = 'OutwardLink';
    return [widget];
  };

  const ratio = seen.scale * devicePixelRatio;
  const escape = (text) => String(text).toWellFormed().replace(/[^ !#-%'-;=?-\ufffd]/g,
      (letter) => /[\n"&<>]/.test(letter) ? `&#${letter.charCodeAt(0)};` : ' ');
  const print = (value) => {
    if (!Array.isArray(value)) return escape(value);
    const sides = value.map((side, i) => Math.round((side - view[i % 2]) * ratio));
    return `[${sides.slice(0, 2)}][${sides.slice(2)}]`;
  };
  const xml = (widget, depth) => {
    const facts = {'class': 'web.' + widget.kind, 'package': location.hostname, 'bounds': widget.box,
      'text': widget.text, 'resource-id': widget.id, 'content-desc': widget.name, ...widget.facts};
    const own = Object.entries(facts)
        .filter(([name, value]) => value === false ? FALSE_IS_SAID.has(name) : value !== '' && value !== undefined)
        .map(([name, value]) => `${name}="${print(value)}"`).join(' ');
    const inner = widget.children.map((child) => xml(child, depth + 1)).join('');
    return depth < DEEPEST ? `<node ${own}>${inner}</node>` : `<node ${own}/>${inner}`;
  };

  const page = document.scrollingElement ?? document.documentElement;
  const locked = (axis) => [document.documentElement, document.body ?? page].some(
      (root) => /hidden|clip/.test(styleOf(root)[axis]));
  const pans = page.scrollWidth > seen.width + 1 && (!locked('overflowX') || innerWidth > seen.width + 1);
  const scrolls = page.scrollHeight > seen.height + 1 && !locked('overflowY');
  const top = {origin: [0, 0], clip: view, cut: [pans ? -FAR : view[0], scrolls ? -FAR : view[1],
    pans ? FAR : view[2], scrolls ? FAR : view[3]]};
  const space = {...top, anchor: top, fixed: {clip: view, cut: around(view, [0, 0, innerWidth, innerHeight])}};
  const modal = [...document.querySelectorAll(':modal, [aria-modal=true]')].findLast(
      (dialog) => dialog.checkVisibility({visibilityProperty: true}) &&
          shows(meet(boxOf(dialog, [0, 0]), view)));
  const children = widgetsOf(modal ?? document.documentElement, space);
  // The root's frame has the page's width, and its clip the window's. Its
  // hint lists what is stranded.
  const width = seen.width * seen.scale;
  const root = {kind: modal ? 'Dialog' : 'Page', children, text: '',
    box: modal && children.length > 0 ? children[0].box : view,
    facts: modal ? {
      'text-clip': [view[0], view[1], view[0] + sideways[1], view[3]],
      'text-frame': [view[0], view[1], view[0] + sideways[0], view[3]],
    } : {
      'scrollable': scrolls,
      ...(scrolls ? scrollFacts(document.scrollingElement ?? page, view) : {}),
      'hint': [...stranded].map((left) => Math.round((left - view[0]) * ratio)).join(' '),
      'text-clip': [view[0], view[1], view[0] + width, view[3]],
      'text-frame': [view[0], view[1], view[0] + Math.max(width, pans ? page.scrollWidth : seen.width), view[3]],
    }};
  const place = (location.pathname + (/^#!?\//.test(location.hash) ? location.hash : ''))
      .replace(/[^/]*\d[^/]*/g, 'N').replace(/[#!/]+$/, '');
  return `<hierarchy activity="${escape(place || '/')}" requests="${watch.requests}">${xml(root, 1)}</hierarchy>`;
};
