// A list in local storage. Each row is a web component: a double tap renames
// it, and deleting asks first. `?faults=a,b` switches faults on.

const faults = (new URLSearchParams(location.search).get('faults') ?? '').split(',');
document.body.className = faults.join(' ');
const products = JSON.parse(localStorage.products ?? '[]');
const byId = (id) => document.getElementById(id);

function show() {
  const query = byId('query').value.toLowerCase();
  byId('products').replaceChildren(...products
      .filter(({title}) => title.toLowerCase().includes(query))
      .map((product) => {
        const row = document.createElement('li');
        row.append(new ProductRow(product));
        return row;
      }));
}

function store(operation) {
  localStorage.products = JSON.stringify(products);
  if (!faults.includes(`stale_${operation}`)) show();
}

class ProductRow extends HTMLElement {
  constructor(product) {
    super();
    const root = this.attachShadow({mode: 'closed'});
    root.innerHTML = `
      <style>
        :host { display: flex; gap: 8px; align-items: center; padding: 8px 0; border-top: 1px solid #ccc; }
        span, input { flex: 1; min-width: 0; font: inherit; overflow-wrap: anywhere; }
      </style>
      <span></span><button>Delete</button>`;
    const label = root.querySelector('span');
    label.textContent = product.title;
    label.ondblclick = () => {
      const field = document.createElement('input');
      field.value = product.title;
      field.onkeydown = ({key}) => {
        if (key !== 'Enter') return;
        product.title = field.value;
        field.replaceWith(label);
        store('update');
      };
      label.replaceWith(field);
      field.focus();
    };
    root.querySelector('button').onclick = () => {
      if (!confirm('Delete this product?')) return;
      products.splice(products.indexOf(product), 1);
      store('delete');
    };
  }
}
customElements.define('product-row', ProductRow);

for (const form of document.forms) form.onsubmit = (event) => event.preventDefault();
byId('new').addEventListener('submit', () => {
  products.push({title: byId('title').value});
  byId('title').value = '';
  store('create');
});
byId('query').oninput = faults.includes('stale_search') ? null : show;
show();
