// A list with a form, a search and a way to delete.
import React, {useEffect, useState} from 'react';
import {AppRegistry, Button, FlatList, NativeModules, Pressable, Text, TextInput, View} from 'react-native';

function Editor({chore, onSave, onDelete}) {
  const [title, setTitle] = useState(chore.title);
  return (
    <View style={{padding: 16, gap: 16}}>
      <TextInput placeholder="Title" value={title} onChangeText={setTitle} style={{borderBottomWidth: 1}} />
      <Button title="Save" onPress={() => onSave({...chore, title})} />
      <Button title="Delete" onPress={onDelete} />
    </View>
  );
}

function Chores() {
  const [chores, setChores] = useState([]);
  const [query, setQuery] = useState('');
  const [open, setOpen] = useState(null);
  useEffect(() => {
    NativeModules.Store.load().then((json) => setChores(JSON.parse(json)));
  }, []);
  const store = (...changed) => {
    const all = [...chores.filter(({id}) => id !== open.id), ...changed];
    NativeModules.Store.save(JSON.stringify(all));
    setChores(all);
    setOpen(null);
  };
  if (open) return <Editor chore={open} onSave={store} onDelete={() => store()} />;
  return (
    <View style={{flex: 1, padding: 16, gap: 16}}>
      <Text style={{fontSize: 24}}>Chores</Text>
      <TextInput placeholder="Search" value={query} onChangeText={setQuery} style={{borderBottomWidth: 1}} />
      <FlatList
        data={chores.filter(({title}) => title.toLowerCase().includes(query.toLowerCase()))}
        renderItem={({item}) => (
          <Pressable onPress={() => setOpen(item)} style={{padding: 16}}><Text>{item.title}</Text></Pressable>
        )}
      />
      <Button title="Add chore" onPress={() => setOpen({id: Date.now(), title: ''})} />
    </View>
  );
}

AppRegistry.registerComponent('Chores', () => Chores);
